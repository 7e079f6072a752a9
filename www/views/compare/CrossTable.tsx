import { sum } from "d3-array";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { palette, signedShadeOf } from "../../figure/colours";
import { Figure } from "../../figure/Figure";
import { heat } from "../../figure/heat";
import type { Heading } from "../../figure/heat";
import { isolated } from "../../figure/pen";
import type { Key, Room } from "../../figure/scene";
import type { Overlap } from "../../wasm/blocktide";
import { capital, counted, percent, whole } from "../../words/numbers";

/** One way of sorting the nodes. */
export interface Sorting {
  title: string;
  /** By label. */
  headings: Heading[];
}

interface Props {
  name: string;
  title: string;
  note: ComponentChildren;
  noun: string;
  overlap: Overlap;
  rows: Sorting;
  columns: Sorting;
  /** Whether the nodes outside a row's counterpart get a colour of their own. */
  marksMoves?: boolean;
}

/** The faintest that a cell with any node is, so that a lone one is seen. */
const FAINTEST = 0.16;

/** The most rows that the figure grows for. */
const MOST_NAMED = 30;

/** If only every few headings had room for a name, it would not be clear which. */
const legible = (headings: Heading[], most: number) =>
  headings.length > most ? headings.map((heading) => ({ ...heading, name: "" })) : headings;

/** How many nodes have each pair of labels. */
export function CrossTable({ name, title, note, noun, overlap, rows, columns, marksMoves = false }: Props) {
  const { counts, counterparts } = overlap;
  const down = overlap.rows.map((label) => rows.headings[label]!);
  const across = overlap.columns.map((label) => columns.headings[label]!);
  const shades = palette.value.diverging;
  const chart = useMemo(() => {
    const totals = counts.map((row) => sum(row));
    const share = (row: number, column: number) => counts[row]![column]! / totals[row]!;
    const sign = (row: number, column: number) => (marksMoves && counterparts[row] !== column ? -1 : 1);
    const strength = (part: number) => part && FAINTEST + (1 - FAINTEST) * part;
    return (room: Room) =>
      heat({
        rows: legible(down, MOST_NAMED),
        columns: legible(across, (0.6 * room.width) / room.em),
        shades,
        shadeOf: (row, column) => signedShadeOf(sign(row, column) * strength(share(row, column))),
        textOf: (row, column) => (counts[row]![column] ? whole(counts[row]![column]!) : ""),
        lines: (row, column) => [
          `${counted(counts[row]![column]!, noun)}, ${percent(share(row, column))} of the row`,
          `${rows.title}: ${isolated(down[row]!.name)}`,
          `${columns.title}: ${isolated(across[column]!.name)}`,
        ],
      })(room);
  }, [overlap, shades, JSON.stringify([down, across, rows.title, columns.title])]);

  const colour = (strength: number) => shades[signedShadeOf(strength)]!;
  const legend: Key[] = marksMoves
    ? [
        {
          swatches: [
            [colour(1), "Stayed"],
            [colour(-0.6), "Moved"],
          ],
        },
        { note: `Rows are ${rows.title}, and columns ${columns.title}.` },
      ]
    : [{ ramp: shades.slice(signedShadeOf(0)), low: "None of the row", high: "all of it" }];
  if (Math.max(down.length, across.length) > 12) legend.push({ note: "Point at a cell for its names." });
  const table = () => ({
    columns: [rows.title, columns.title, `${capital(noun)}s`],
    rows: counts.flatMap((row, at) =>
      row.flatMap((count, column) => (count > 0 ? [[down[at]!.name, across[column]!.name, count]] : [])),
    ),
  });
  const height = `${down.length > MOST_NAMED ? 24 : Math.min(36, (across.length > 12 ? 10 : 6) + 1.8 * down.length)}rem`;
  return <Figure {...{ name, title, note, chart, table, legend, height }} />;
}
