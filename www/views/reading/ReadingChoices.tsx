import { reread } from "../../state/opening";
import { loading } from "../../state/store";
import type { Data } from "../../state/store";
import type { DateOrder, Direction, Fold } from "../../wasm/blocktide";
import { Choice } from "../../widgets/Choice";
import { timeColumns } from "../../words/reading";
import { Entry } from "./Entry";

const DIRECTIONS: [Direction, string][] = [
  ["directed", "From source to target"],
  ["undirected", "Order means nothing"],
  ["two_mode", "Two kinds of thing"],
];
const FOLDS: [Fold | undefined, string][] = [
  [undefined, "No"],
  ["day", "Onto one day"],
  ["week", "Onto one week"],
];

/** A range or a unit suits only the column for which it was given. */
const WHOLE_RANGE = { from: undefined, until: undefined, unit: undefined };
const DATE_ORDERS: [DateOrder, string][] = [
  ["dmy", "Day first"],
  ["mdy", "Month first"],
];
const MARKS: [string, string][] = [
  ["", "Do not split"],
  [";", "Split at ;"],
  [",", "Split at ,"],
  ["|", "Split at |"],
];

/** The choices of how to read the table. Each change reads it again. */
export function ReadingChoices({ data: { summary, input } }: { data: Data }) {
  const { columns, header, direction, clock, date_order, first, last } = summary;
  const names = header.filter(Boolean).map((name): [string, string] => [name, name]);
  const orNone: [string, string][] = [["", "None"], ...names];
  // Taking the other end's column swaps the two, since a table of self-links is never what is meant.
  const setSource = (source: string) =>
    reread({ source, target: source === columns.target ? columns.source : columns.target });
  const setTarget = (target: string) =>
    reread({ target, source: target === columns.source ? columns.target : columns.source });
  const setTime = (time: string) => reread(time ? { ...WHOLE_RANGE, time } : { ...WHOLE_RANGE, time, fold: undefined });
  // One column cannot be both the count and the weight.
  const setCount = (count: string) => reread({ count, ...(count === columns.weight && { weight: undefined }) });
  const setWeight = (weight: string) =>
    reread({ weight: weight || undefined, ...(weight === input.options.count && { count: undefined }) });
  const joined = columns.time && !header.includes(columns.time) ? columns.time : undefined;
  const times: [string, string][] = joined ? [...orNone, [joined, joined]] : orNone;
  const [date = "", hour = ""] = timeColumns(summary);
  const example = (time: typeof first) => (clock.kind === "folded" ? "" : String(time ?? "").replace(/T.*/, ""));
  return (
    // Reading `loading` draws the lists again after a refusal, which puts back the choice that still holds.
    <div class="fields" aria-busy={loading.value !== undefined}>
      <Choice label="Source" value={columns.source} options={names} onChange={setSource} />
      <Choice label="Target" value={columns.target} options={names} onChange={setTarget} />
      <Choice label="Time" value={columns.time ?? ""} options={times} onChange={setTime} />
      {clock.kind === "calendar" && (
        <Choice
          label="Hour in another column"
          value={hour}
          options={orNone.filter(([name]) => name !== date)}
          onChange={(name) => reread({ time: name ? `${date}+${name}` : date })}
        />
      )}
      {date_order && (
        <Choice
          label="Dates"
          value={date_order}
          options={DATE_ORDERS}
          onChange={(order) => reread({ date_order: order })}
        />
      )}
      <Choice label="Count" value={columns.count ?? ""} options={orNone} onChange={setCount} />
      <Choice
        label="Weight"
        hint="A real amount for each row, in any unit. Zero is no link."
        value={columns.weight ?? ""}
        options={orNone}
        onChange={setWeight}
      />
      <Choice label="Direction" value={direction} options={DIRECTIONS} onChange={(to) => reread({ direction: to })} />
      <Choice label="Fold time" value={input.options.fold} options={FOLDS} onChange={(fold) => reread({ fold })} />

      <Choice
        label="Several recipients in a cell"
        value={summary.split ?? ""}
        options={MARKS}
        onChange={(split) => reread({ split })}
      />
      {clock.kind !== "none" && (
        <>
          <Entry
            label="From"
            value={input.options.from ?? ""}
            example={example(first)}
            onChange={(from) => reread({ from: from || undefined })}
          />
          <Entry
            label="Until"
            value={input.options.until ?? ""}
            example={example(last)}
            onChange={(until) => reread({ until: until || undefined })}
          />
        </>
      )}
      <Entry
        label="Fewest events for a name"
        hint="Names with fewer events than this are left out."
        whole
        value={String(input.options.min_events || "")}
        example="1"
        onChange={(least) => reread({ min_events: Number(least) })}
      />
    </div>
  );
}
