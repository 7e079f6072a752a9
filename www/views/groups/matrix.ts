// The matrix of blocks, with its labels, its trees and a dot for each pair.
import type { Signal } from "@preact/signals";
import { greatest, max, min, range } from "d3-array";
import { inkOn, palette } from "../../figure/colours";
import { isolated, SLANT, textWidth } from "../../figure/pen";
import type { Box, Pen } from "../../figure/pen";
import type { Chart, Spots } from "../../figure/scene";
import { steering } from "../../figure/window";
import type { Window } from "../../figure/window";
import type { Bands } from "../../state/groups/bands";
import type { Blocks, Cell } from "../../state/groups/blocks";
import type { Merge } from "../../wasm/blocktide";
import { counted } from "../../words/numbers";
import { dendrogram } from "./dendrogram";
import type { Shading } from "./shading";

/** Each node's place down the matrix, and its place across. */
export type Places = readonly [rows: Float32Array, columns: Float32Array];
type Both<Value> = readonly [rows: Value, columns: Value];

export interface Matrix {
  blocks: Blocks;
  shading: Shading;
  hierarchy: Merge[];
  nodes: string[];
  names: Both<string[]>;
  labels: Both<string[]>;
  hues: Both<string[]>;
  window: Signal<Window>;
  dots?: { pairs: Uint32Array; places: Places };
  selected(): { cell: Cell; node: number | undefined };
  choose(cell: Cell, node?: number): void;
}

/** At the closest, about eight nodes of the most crowded group fill the box. */
export function zoomLimits({ rows, columns }: Blocks) {
  const thinnest = (bands: Bands) => min(range(bands.count), (group) => bands.width(group) / bands.size(group))!;
  return { least: Math.min(1, 8 * Math.min(thinnest(rows), thinnest(columns))) };
}

/** One side of the matrix, in pixels. */
class Ruler {
  readonly edges: Float64Array;
  readonly groups: number[];
  /** The room of a node of the most crowded group in view. */
  readonly pitch: number;

  constructor(
    readonly bands: Bands,
    readonly start: number,
    readonly length: number,
    private readonly from: number,
    private readonly size: number,
  ) {
    this.edges = bands.edges.map(this.pixel);
    this.groups = range(bands.groupAt(from), bands.groupAt(from + size - 1e-9) + 1);
    this.pitch = min(this.groups, (group) => this.width(group) / bands.size(group))!;
  }

  pixel = (place: number) => this.start + (this.length * (place - this.from)) / this.size;
  place = (pixel: number) => this.from + (this.size * (pixel - this.start)) / this.length;
  has = (pixel: number) => pixel >= this.start && pixel < this.start + this.length;
  width = (group: number) => this.edges[group + 1]! - this.edges[group]!;
  /** Of the part that is in view. */
  middle = (group: number) =>
    (Math.max(this.start, this.edges[group]!) + Math.min(this.start + this.length, this.edges[group + 1]!)) / 2;

  /** The middle and the room of the node at a position of the order. */
  node(position: number): [middle: number, room: number] {
    const group = this.bands.groupOf(this.bands.order[position]!)!;
    const room = this.width(group) / this.bands.size(group);
    return [this.edges[group]! + room * (position - this.bands.offsets[group]! + 0.5), room];
  }

  positions() {
    return range(this.bands.positionAt(this.from), this.bands.positionAt(this.from + this.size) + 1);
  }

  /** Every node's name if they all have room. Otherwise the labels of the groups that have, the busiest first. */
  labelled(spacing: number, nodes: string[], labels: string[]) {
    if (this.size < 1 && this.pitch >= spacing) {
      const all = this.positions().map((at): [string, number] => [nodes[this.bands.order[at]!]!, this.node(at)[0]]);
      return all.filter(([, middle]) => this.has(middle));
    }
    const chosen: [text: string, middle: number][] = [];
    for (const group of [...this.groups].sort((a, b) => this.bands.events[b]! - this.bands.events[a]!)) {
      const middle = this.middle(group);
      if (chosen.every(([, other]) => Math.abs(other - middle) >= spacing)) chosen.push([labels[group]!, middle]);
    }
    return chosen;
  }
}

function drawDots(pen: Pen, { blocks, dots }: Matrix, [down, across]: Both<Ruler>) {
  const { pairs, places } = dots!;
  const largest = Math.min(16, Math.max(2.2, 0.62 * Math.min(down.pitch, across.pitch)));
  const paint = { fill: palette.value.ink, opacity: largest < 4 ? 0.4 : 0.65 };
  let most = 4;
  for (let at = 2; at < pairs.length; at += 3) most = Math.max(most, pairs[at]!);
  function dot(row: number, column: number, size: number) {
    const [x, y] = [across.pixel(places[1][column]!), down.pixel(places[0][row]!)];
    if (!across.has(x) || !down.has(y)) return;
    if (largest < 4) pen.rect(x - size / 2, y - size / 2, size, size, paint);
    else pen.circle(x, y, size / 2, paint);
  }
  for (let at = 0; at < pairs.length; at += 3) {
    const size = Math.max(1.2, largest / 4, largest * Math.sqrt(pairs[at + 2]! / most));
    dot(pairs[at]!, pairs[at + 1]!, size);
    if (blocks.undirected && pairs[at] !== pairs[at + 1]) dot(pairs[at + 1]!, pairs[at]!, size);
  }
}

function drawNumbers(
  pen: Pen,
  { shades, shadeOf, textOf, briefOf }: Shading,
  [down, across]: Both<Ruler>,
  size: number,
) {
  for (const row of down.groups.filter((group) => down.width(group) >= 1.15 * size)) {
    for (const column of across.groups.filter((group) => across.width(group) >= 2 * size)) {
      const fits = (text: string) => textWidth(text, size) <= across.width(column) - 3;
      const full = textOf(row, column);
      const text = fits(full) ? full : briefOf?.(row, column);
      if (!text || !fits(text)) continue;
      pen.text(text, across.middle(column), down.middle(row), {
        size,
        align: "center",
        fill: inkOn(shades[shadeOf(row, column)]!),
      });
    }
  }
}

function blockSpots({ blocks, shading, names, choose }: Matrix, [down, across]: Both<Ruler>, box: Box): Spots {
  const [top, left, columns] = [down.groups[0]!, across.groups[0]!, across.groups.length];
  return {
    count: down.groups.length * columns,
    columns,
    indexAt: (x, y) =>
      across.has(x) && down.has(y)
        ? (blocks.rows.groupAt(down.place(y)) - top) * columns + blocks.columns.groupAt(across.place(x)) - left
        : undefined,
    get(index) {
      const [row, column] = [top + Math.floor(index / columns), left + (index % columns)];
      const [first, ...rest] = shading.lines(row, column);
      const [from, to] = blocks.undirected ? ["between", "and"] : ["from", "to"];
      return {
        x: across.middle(column),
        y: down.middle(row),
        lines: [first!, `${from} ${isolated(names[0][row]!)}`, `${to} ${isolated(names[1][column]!)}`, ...rest],
        outline: (pen) => outline(pen, [down, across], box, [row, column], palette.value.ink, 1.5),
        choose: () => choose([row, column]),
      };
    },
  };
}

function pairSpots({ blocks, nodes, dots, choose }: Matrix, [down, across]: Both<Ruler>): Spots {
  const [rows, columns] = [down.positions(), across.positions()];
  return {
    count: rows.length * columns.length,
    columns: columns.length,
    indexAt: (x, y) =>
      across.has(x) && down.has(y)
        ? (blocks.rows.positionAt(down.place(y)) - rows[0]!) * columns.length +
          blocks.columns.positionAt(across.place(x)) -
          columns[0]!
        : undefined,
    get(index) {
      const [row, column] = [rows[Math.floor(index / columns.length)]!, columns[index % columns.length]!];
      const [source, target, { pairs }] = [blocks.rows.order[row]!, blocks.columns.order[column]!, dots!];
      const [a, b] = blocks.undirected && target < source ? [target, source] : [source, target];
      const at = pairs.findIndex((node, place) => place % 3 === 0 && node === a && pairs[place + 1] === b);
      const [[x, width], [y, height]] = [across.node(column), down.node(row)];
      return {
        x,
        y,
        lines: [
          counted(at < 0 ? 0 : pairs[at + 2]!, "event"),
          `${isolated(nodes[source]!)} ${blocks.undirected ? "and" : "to"} ${isolated(nodes[target]!)}`,
        ],
        outline: (pen) => pen.rect(x - width / 2, y - height / 2, width, height, { stroke: palette.value.ink }),
        choose: () => choose([blocks.rows.groupOf(source)!, blocks.columns.groupOf(target)!], source),
      };
    },
  };
}

function outline(pen: Pen, [down, across]: Both<Ruler>, box: Box, [row, column]: Cell, stroke: string, width: number) {
  const around = { left: box.left - 2, top: box.top - 2, width: box.width + 4, height: box.height + 4 };
  pen.clipped(around, () =>
    pen.rect(across.edges[column]!, down.edges[row]!, across.width(column), down.width(row), { stroke, width }),
  );
}

export function matrix(of: Matrix): Chart {
  const { blocks, shading, hierarchy, nodes, labels, hues, dots } = of;
  const [{ rows, columns }, view] = [blocks, of.window.value];
  // From the longest names of all, so that the matrix stays where it is while its groups change.
  const letters = max(nodes.slice(0, 2000), (name) => name.length)! + String(nodes.length).length + 2;
  const longest = greatest(labels.flat(), (label) => label.length)!;
  return ({ width, height, em }) => {
    const { muted, paper, mark, ink } = palette.value;
    const [strip, tree] = [0.55 * em, Math.min(2.6 * em, width / 14)];
    const room = Math.min(Math.max(0.5 * em * letters, textWidth(longest, 0.88 * em)), 11 * em, 0.24 * width);
    const slantedRoom = Math.min(room, 0.19 * height);
    const [left, top] = [room + strip + 6, slantedRoom * Math.sin(SLANT) + strip + 0.6 * em];
    const spare = Math.max(tree, 0.5 * slantedRoom);
    const box = {
      left,
      top,
      width: Math.max(1, width - left - spare - 2),
      height: Math.max(1, height - top - 0.7 * tree - 2),
    };
    const down = new Ruler(rows, top, box.height, view.y, view.size);
    const across = new Ruler(columns, left, box.width, view.x, view.size);
    const rulers = [down, across] as const;
    // Small enough to name every row, if that can still be read.
    const size = Math.floor(
      Math.max(0.68 * em, Math.min(min(down.groups, down.width)!, (width < 30 * em ? 0.7 : 0.85) * em)),
    );
    const [right, bottom] = [left + box.width, top + box.height];

    function drawMargins(pen: Pen) {
      const middles = ({ bands, pixel }: Ruler) =>
        range(bands.count).map((group) => pixel(bands.start(group) + bands.width(group) / 2));
      const line = { stroke: muted, width: 0.8, opacity: 0.8 };
      pen.clipped({ ...box, left: 0, width }, () => {
        pen.path(
          dendrogram(hierarchy, "source", middles(down), (y, up) => `${right + 2 + up * (tree - 2)},${y}`),
          line,
        );
        for (const row of down.groups)
          pen.rect(left - strip, down.edges[row]!, strip - 2, down.width(row), { fill: hues[0][row] });
      });
      pen.clipped({ ...box, top: 0, height }, () => {
        const axis = blocks.undirected ? "source" : "target";
        pen.path(
          dendrogram(hierarchy, axis, middles(across), (x, up) => `${x},${bottom + 2 + up * (0.7 * tree - 2)}`),
          line,
        );
        for (const column of across.groups)
          pen.rect(across.edges[column]!, top - strip, across.width(column), strip - 2, { fill: hues[1][column] });
      });
      for (const [text, y] of down.labelled(size, nodes, labels[0]))
        pen.text(text, left - strip - 4, y, { size, room, fill: ink, align: "right" });
      for (const [text, x] of across.labelled(size / Math.sin(SLANT), nodes, labels[1])) {
        pen.text(text, x, top - strip - 5, { size, room: slantedRoom, fill: ink, angle: -SLANT });
      }
    }

    return {
      draw(pen) {
        drawMargins(pen);
        pen.grid({ xs: across.edges, ys: down.edges, shades: shading.shades, shadeOf: shading.shadeOf }, box);
        pen.clipped(box, () => {
          if (Math.max(down.groups.length, across.groups.length) < box.height / 7) {
            for (const column of across.groups.slice(1))
              pen.rect(Math.round(across.edges[column]!), top, 1, box.height, { fill: paper });
            for (const row of down.groups.slice(1))
              pen.rect(left, Math.round(down.edges[row]!), box.width, 1, { fill: paper });
          }
          if (dots) drawDots(pen, of, rulers);
          else drawNumbers(pen, shading, rulers, Math.floor(0.75 * em));
        });
      },
      mark(pen) {
        const { cell, node = -1 } = of.selected();
        if (rows.count * columns.count > 1) outline(pen, rulers, box, cell, mark, 2.5);
        const [y, x] = rulers.map((ruler) =>
          ruler.bands.groupOf(node) === undefined ? NaN : ruler.node(ruler.bands.order.indexOf(node))[0],
        );
        if (down.has(y!)) pen.path(`M${left},${y}H${right}`, { stroke: mark, dash: [3, 3] });
        if (across.has(x!)) pen.path(`M${x},${top}V${bottom}`, { stroke: mark, dash: [3, 3] });
      },
      spots:
        dots && view.size < 1 && Math.min(down.pitch, across.pitch) >= 7
          ? pairSpots(of, rulers)
          : blockSpots(of, rulers, box),
      ...steering(of.window, box, zoomLimits(blocks)),
    };
  };
}
