// The locale is fixed, so that a figure reads the same on every machine.
const wholes = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const roughs = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 2 });
const briefs = new Intl.NumberFormat("en-US", { notation: "compact" });

export const whole = (value: number) => wholes.format(value);
/** A score that may be negative, with a true minus sign. */
export const signedWhole = (value: number) => whole(value).replace("-", "−");
/** "27K", for where the digits have no room. */
export const brief = (value: number) => briefs.format(value);
export const rough = (value: number) => roughs.format(value);
export const percent = (share: number) => `${whole(100 * share)}%`;
/** To a tenth, and never rounded up to the whole. */
export const finePercent = (share: number) =>
  `${(share < 1 - 1e-9 ? Math.min(99.9, 100 * share) : 100 * share).toFixed(1)}%`;

export const list = new Intl.ListFormat("en-GB");
/** "1 event", "34,427 events". */
export const counted = (count: number, noun: string) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;
export const capital = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);
/** A share with two digits, however small it is. */
export const share = (part: number) => `${part > 0 && part < 1e-4 ? "under 0.01" : rough(100 * part)}%`;
/** A difference of shares, in percentage points. */
export const points = (rise: number) => `${rise < 0 ? "−" : "+"}${rough(100 * Math.abs(rise))}`;
