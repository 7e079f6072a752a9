// Figures as Markdown. One that could not be measured is a dash.

const format = (write) => (value) => (Number.isFinite(value) ? write(value) : "–");
const digits = (value) => value.toLocaleString("en-US", { maximumSignificantDigits: 3 });

export const whole = format((value) => Math.round(value).toLocaleString("en-US"));
export const seconds = format((value) => `${digits(value)} s`);
export const times = format((value) => `${digits(value)}×`);
export const megabytes = format((bytes) => `${whole(bytes / 1e6)} MB`);
export const signedPercent = format((share) => `${share < 0 ? "" : "+"}${(100 * share).toFixed(2)}%`);

/** `columns` maps each heading to a function from a row to its cell. */
export function table(rows, columns) {
  const line = (cells) => `| ${cells.join(" | ")} |`;
  const headings = Object.keys(columns);
  const body = rows.map((row) => Object.values(columns).map((cell) => cell(row)));
  return [headings, headings.map((_, at) => (at === 0 ? "---" : "---:")), ...body].map(line).join("\n");
}
