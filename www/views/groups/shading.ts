// The ways in which blocks are coloured, each with its legend and its words.
import { max } from "d3-array";
import { palette, shadeOf, signedShadeOf } from "../../figure/colours";
import type { Key } from "../../figure/scene";
import type { Blocks } from "../../state/groups/blocks";
import { measure } from "../../state/groups/view";
import type { ChangeFrame, InformationFrame } from "../../wasm/blocktide";
import { capital, points, rough, share, whole } from "../../words/numbers";

export interface Shading {
  shades: string[];
  shadeOf(row: number, column: number): number;
  /** What is written in a block that has room. */
  textOf(row: number, column: number): string;
  /** A shorter text, for a narrow block. */
  briefOf?(row: number, column: number): string;
  lines(row: number, column: number): string[];
  legend: Key[];
  /** Its columns in the table form. */
  columns: string[];
  cells(row: number, column: number): number[];
}

const withEmpty = () => [...palette.value.ramp, palette.value.empty];
const EMPTY = 64;

export function byEvents(blocks: Blocks): Shading {
  const [low, high] = blocks.scale;
  const [range, { noun, describe, format, formatBriefly }] = [Math.log(high / low), measure.value];
  return {
    shades: withEmpty(),
    shadeOf: (row, column) =>
      blocks.events(row, column) ? shadeOf(Math.log(blocks.density(row, column) / low) / range) : EMPTY,
    textOf: (row, column) => (blocks.events(row, column) ? format(blocks.events(row, column)) : ""),
    briefOf: (row, column) => formatBriefly(blocks.events(row, column)),
    lines: (row, column) => [
      capital(describe(blocks.events(row, column))),
      `${rough(blocks.density(row, column))} for each pair`,
    ],
    legend: [{ ramp: palette.value.ramp, low: `${capital(noun)} for each pair: ${rough(low)}`, high: rough(high) }],
    columns: [capital(noun), "For each pair"],
    cells: (row, column) => [blocks.events(row, column), blocks.density(row, column)],
  };
}

/** Shares from none to `most`. By the square root, so that small ones can be told apart. */
export function byShare(shareOf: (row: number, column: number) => number, most: number, of: string): Shading {
  return {
    shades: withEmpty(),
    shadeOf: (row, column) => (shareOf(row, column) ? shadeOf(Math.sqrt(shareOf(row, column) / most)) : EMPTY),
    textOf: (row, column) => (shareOf(row, column) >= 0.005 ? `${whole(100 * shareOf(row, column))}%` : ""),
    lines: (row, column) => [`${share(shareOf(row, column))} of ${of}`],
    legend: [{ ramp: palette.value.ramp, low: `Share of ${of}: 0%`, high: share(most) }],
    columns: [`Share of ${of}`],
    cells: (row, column) => [shareOf(row, column)],
  };
}

export function byMargin(blocks: Blocks, axis: 0 | 1) {
  const sums = blocks.sums[axis];
  const shareOf = (row: number, column: number) => blocks.events(row, column) / (sums[axis ? column : row]! || 1);
  const most = max(blocks.counts, (_, at) => shareOf(Math.floor(at / blocks.columns.count), at % blocks.columns.count));
  return byShare(shareOf, most!, `the ${axis ? "column" : "row"}’s ${measure.value.noun}`);
}

/** By the square root, since shortfalls contribute far less than excesses do. */
const signed = (value: number, largest: number) =>
  signedShadeOf(Math.sign(value) * Math.sqrt(Math.abs(value) / largest));

export const timesExpected = (ratio: number) => `${ratio > 0.9 && ratio < 1.1 ? ratio.toFixed(2) : rough(ratio)}×`;

export function byInformation({ columns, counts, contributions, ratios, total }: InformationFrame): Shading {
  const [largest, { noun, describe }] = [max(contributions, Math.abs) || 1, measure.value];
  const [less, asMuch] = noun === "events" ? ["Fewer", "as many"] : ["Less", "as much"];
  const at = (row: number, column: number) => row * columns + column;
  const nats = (value: number) => `${value < 0 ? "−" : "+"}${rough(Math.abs(value))} nats`;
  return {
    shades: palette.value.diverging,
    shadeOf: (row, column) => signed(contributions[row * columns + column]!, largest),
    textOf: (row, column) => (counts[at(row, column)] ? timesExpected(ratios[at(row, column)]!) : ""),
    lines: (row, column) => [
      capital(describe(counts[at(row, column)]!)),
      counts[at(row, column)]
        ? `${timesExpected(ratios[at(row, column)]!)} ${asMuch} as expected: ${nats(contributions[at(row, column)]!)}`
        : "An empty cell adds no information",
    ],
    legend: [
      { ramp: palette.value.diverging, low: less, high: `More ${noun} than expected` },
      { note: `Mutual information: ${rough(total < 1e-12 ? 0 : total)} nats` },
    ],
    columns: [capital(noun), `Times ${asMuch} as expected`, "Information in nats"],
    cells: (row, column) => [counts, ratios, contributions].map((values) => values[at(row, column)]!),
  };
}

export const largestChange = ({ before, after }: ChangeFrame) =>
  max(after, (value, at) => Math.abs(value - before[at]!)) || 1;

export function byChange({ before, after }: ChangeFrame, columns: number, largest: number): Shading {
  const both = (row: number, column: number) => [before[row * columns + column]!, after[row * columns + column]!];
  const rise = (row: number, column: number) => after[row * columns + column]! - before[row * columns + column]!;
  return {
    shades: palette.value.diverging,
    shadeOf: (row, column) =>
      signedShadeOf(Math.sign(rise(row, column)) * (Math.abs(rise(row, column)) / largest) ** 0.7),
    textOf: (row, column) => (Math.abs(rise(row, column)) >= largest / 10 ? points(rise(row, column)) : ""),
    lines: (row, column) => [
      `${points(rise(row, column))} points`,
      `From ${both(row, column).map(share).join(" to ")} of the ${measure.value.noun}`,
    ],
    legend: [
      {
        ramp: palette.value.diverging,
        low: `Share of the ${measure.value.noun}: ${points(-largest)}`,
        high: `${points(largest)} points`,
      },
    ],
    columns: ["Share before", "Share after"],
    cells: both,
  };
}
