// The matrix of one period or of all time, ready to draw.
import type { GroupsFrame } from "../../wasm/blocktide";
import { Bands } from "./bands";

export type Cell = [row: number, column: number];

/** The darkest shade stands for at most this many times the palest. */
const WIDEST_RANGE = 1000;
/** And for at least this many, so that chance differences do not look like structure. */
const NARROWEST_RANGE = 10;

export class Blocks {
  readonly rows: Bands;
  readonly columns: Bands;
  /** Events, or their weight, row by row. */
  readonly counts: Float64Array;
  /** The events of each row, and of each column. */
  readonly sums: [Float64Array, Float64Array];
  /** The events for each pair at the two ends of the colour scale. */
  readonly scale: [number, number];
  /** The block with the most events. */
  readonly busiest: Cell = [0, 0];

  constructor(
    frame: GroupsFrame,
    interval: number | undefined,
    readonly undirected: boolean,
  ) {
    [this.rows, this.columns] = [Bands.of(frame.sources), Bands.of(frame.targets)];
    const size = this.rows.count * this.columns.count;
    this.counts = interval === undefined ? frame.totals : frame.cells.subarray(interval * size, (interval + 1) * size);
    this.sums = [new Float64Array(this.rows.count), new Float64Array(this.columns.count)];
    let [least, most, busiest] = [Infinity, 0, 0];
    for (let row = 0; row < this.rows.count; row++) {
      for (let column = 0; column < this.columns.count; column++) {
        const events = this.events(row, column);
        if (events === 0) continue;
        const density = this.density(row, column);
        least = Math.min(least, density);
        most = Math.max(most, density);
        this.sums[0][row]! += events;
        this.sums[1][column]! += events;
        if (events > busiest) [busiest, this.busiest] = [events, [row, column]];
      }
    }
    const low = Math.max(least, most / WIDEST_RANGE);
    const slack = Math.sqrt(Math.max(1, NARROWEST_RANGE / (most / low)));
    this.scale = [low / slack, most * slack];
  }

  events(row: number, column: number) {
    return this.counts[row * this.columns.count + column]!;
  }

  /** Events for each dot that the block has room for. An undirected event within a group has two dots. */
  density(row: number, column: number) {
    const dots = this.events(row, column) * (this.undirected && row === column ? 2 : 1);
    return dots / (this.rows.size(row) * this.columns.size(column));
  }
}
