// What the page points out about a table, and the change of reading that answers each point.
import type { ReadOptions, Summary } from "../wasm/blocktide";
import { counted } from "./numbers";

interface Notice {
  about: "repeats" | "self-links" | "range" | "unit" | "rhythm";
  text: string;
  action: string;
  changes: ReadOptions;
}

function aboutRepeats({ repeats }: Summary, { distinct }: ReadOptions): Notice | undefined {
  const about = "repeats";
  if (distinct)
    return { about, text: "Repeated rows count once.", action: "Count them all", changes: { distinct: false } };
  if (repeats === 0) return undefined;
  const text = `${counted(repeats, "row")} with the same names and time as another.`;
  return { about, text, action: "Count each once", changes: { distinct: true } };
}

function aboutSelfLinks({ self_links }: Summary, { drop_self_links }: ReadOptions): Notice | undefined {
  const about = "self-links";
  if (drop_self_links) {
    return {
      about,
      text: "Self-links are left out.",
      action: "Put self-links back",
      changes: { drop_self_links: false },
    };
  }
  if (self_links === 0) return undefined;
  const text = `${counted(self_links, "event")} with the same name at both ends.`;
  return { about, text, action: "Leave out self-links", changes: { drop_self_links: true } };
}

function aboutRange({ strays }: Summary, { from, until }: ReadOptions): Notice | undefined {
  const about = "range";
  if (from || until) {
    const ends = [from && `from ${from}`, until && `until ${until}`].filter(Boolean).join(" ");
    const text = `Only events ${ends.replaceAll("T00:00:00", "").replace(/(\d)T(\d)/g, "$1 $2")}.`;
    return { about, text, action: "Use all times", changes: { from: undefined, until: undefined } };
  }
  if (!strays) return undefined;
  const text = `${counted(strays.events, "event")} dated far from the rest.`;
  return { about, text, action: "Leave out stray dates", changes: { from: strays.from, until: strays.until } };
}

function aboutUnit({ clock, first, last }: Summary, { unit }: ReadOptions): Notice | undefined {
  const about = "unit";
  if (unit && clock.kind !== "number") {
    const text = `Times are read as ${unit}s from midnight.`;
    return { about, text, action: "Use plain numbers", changes: { unit: undefined, fold: undefined } };
  }
  const fills = (day: number) =>
    clock.kind === "number" && Number(first) >= 0 && Number(last) < day && Number(last) > 0.95 * day;
  const likely = fills(1440) ? "minute" : fills(86_400) ? "second" : fills(24) ? "hour" : undefined;
  if (!likely) return undefined;
  const text = `Times run from ${first} to ${last}, as the ${likely}s of a day do.`;
  return { about, text, action: "Read as times of day", changes: { unit: likely, fold: "day" } };
}

function describeRhythm({ rhythm, clock }: Summary, { unit }: ReadOptions): Notice | undefined {
  const about = "rhythm";
  if (clock.kind === "folded" && !unit) {
    return {
      about,
      text: `Time is folded onto one ${clock.fold}.`,
      action: "Use the calendar",
      changes: { fold: undefined },
    };
  }
  if (!rhythm) return undefined;
  const cycle = rhythm === "day" ? "time of day" : "day of the week";
  const text = `Who is active depends far more on the ${cycle} than on the date.`;
  return { about, text, action: `Fold time onto one ${rhythm}`, changes: { fold: rhythm } };
}

export const notices = (summary: Summary, options: ReadOptions) =>
  [aboutUnit, describeRhythm, aboutRepeats, aboutSelfLinks, aboutRange].flatMap(
    (notice) => notice(summary, options) ?? [],
  );
