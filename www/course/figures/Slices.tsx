import { cumsum, max, range, sum } from "d3-array";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { inkOn, palette, shadeOf } from "../../figure/colours";
import { Figure } from "../../figure/Figure";
import { panels } from "../../figure/panels";
import type { Box } from "../../figure/pen";
import type { Chart } from "../../figure/scene";
import { counted } from "../../words/numbers";
import type { Groups, Picture } from "../lab/picture";

const edgesOf = (groups: Groups) => [0, ...cumsum(groups, (group) => group.length)];
/** Up to this many nodes are named on an axis. */
const NAMED = 12;

/** Each pair of groups in each panel. */
function blocksOf({ sources, targets, panels: stretches }: Picture) {
  const [down, across] = [edgesOf(sources), edgesOf(targets)];
  return stretches.flatMap(({ title, counts }, panel) =>
    range(sources.length).flatMap((row) =>
      range(targets.length).map((column) => {
        const [top, bottom, left, right] = [down[row]!, down[row + 1]!, across[column]!, across[column + 1]!];
        const events = sum(counts.slice(top, bottom), (line) => sum(line.slice(left, right)));
        return { title, panel, row, column, top, bottom, left, right, events };
      }),
    ),
  );
}

function slices(picture: Picture): Chart {
  const [sources, targets, blocks] = [picture.sources.flat(), picture.targets.flat(), blocksOf(picture)];
  const most = max(picture.panels, ({ counts }) => max(counts.flat())) || 1;
  const strength = (count: number) => shadeOf(0.15 + 0.85 * Math.sqrt(count / most));
  const densities = blocks.map(({ events, left, right, top, bottom }) => events / (right - left) / (bottom - top));
  return (room) => {
    const { ink, muted, ramp, empty } = palette.value;
    const [size, shades] = [0.8 * room.em, [...ramp, empty]];
    const margin = Math.max(sources.length, targets.length) <= NAMED ? 1.2 * size : 0;
    const outer = panels(picture.panels.length, room, targets.length / sources.length).boxes;
    const spare = (room.width - max(outer, ({ left, width }) => left + width)!) / 2;
    const below = (room.height - max(outer, ({ top, height }) => top + height)!) / 2;
    const boxes = outer.map(({ left, top, width, height }): Box => ({
      left: left + margin + Math.max(0, spare - 1),
      top: top + Math.max(0, below - 2),
      width: width - margin,
      height: height - margin,
    }));
    const [across, down] = [boxes[0]!.width / targets.length, boxes[0]!.height / sources.length];
    const areas = blocks.map(({ panel, left, right, top, bottom }) => {
      const [x, y] = [boxes[panel]!.left + left * across, boxes[panel]!.top + top * down];
      return [x, y, (right - left) * across, (bottom - top) * down] as const;
    });
    return {
      draw(pen) {
        picture.panels.forEach(({ title, counts }, panel) => {
          const box = boxes[panel]!;
          const xs = range(targets.length + 1).map((at) => box.left + at * across);
          const ys = range(sources.length + 1).map((at) => box.top + at * down);
          const shadeAt = (row: number, column: number) =>
            counts[row]![column] ? strength(counts[row]![column]!) : ramp.length;
          pen.text(title, box.left, box.top - 0.8 * size, { size, fill: ink, bold: true, room: box.width });
          pen.grid({ xs, ys, shades, shadeOf: shadeAt }, box);
          if (!margin) return;
          const write = (text: string, x: number, y: number, fill = muted) =>
            pen.text(text, x, y, { size, fill, align: "center" });
          targets.forEach((name, at) => write(name, xs[at]! + across / 2, ys.at(-1)! + 0.7 * size));
          sources.forEach((name, row) => {
            write(name, box.left - 0.6 * size, ys[row]! + down / 2);
            if (across < 1.4 * size || down < size) return;
            counts[row]!.forEach((count, at) => {
              if (count) write(String(count), xs[at]! + across / 2, ys[row]! + down / 2, inkOn(ramp[strength(count)]!));
            });
          });
        });
        // Pairs that are too small to see give way to their block's mean.
        const densest = Math.min(across, down) < 1.5 ? max(densities) : undefined;
        areas.forEach((area, at) => {
          const fill = densest ? ramp[shadeOf(Math.sqrt(densities[at]! / densest))] : undefined;
          pen.rect(...area, { fill, stroke: densest ? empty : muted, width: margin ? 1.5 : 0.75 });
        });
      },
      spots: {
        count: blocks.length,
        columns: picture.targets.length,
        indexAt(x, y) {
          const at = areas.findIndex(
            ([left, top, width, height]) => x >= left && x < left + width && y >= top && y < top + height,
          );
          return at < 0 ? undefined : at;
        },
        get(at) {
          const [{ title, row, column, events }, [x, y, width, height]] = [blocks[at]!, areas[at]!];
          return {
            x: x + width / 2,
            y: y + height / 2,
            lines: [counted(events, "event"), `From group ${row + 1} to group ${column + 1}`, title],
            outline: (pen) => pen.rect(x, y, width, height, { stroke: palette.value.mark, width: 2 }),
          };
        },
      },
    };
  };
}

interface Props {
  name: string;
  title: string;
  note?: ComponentChildren;
  picture: Picture;
  controls?: ComponentChildren;
}

/** One matrix for each stretch of time, ruled where the groups meet. */
export function Slices({ picture, ...frame }: Props) {
  return (
    <Figure
      {...frame}
      chart={useMemo(() => slices(picture), [picture])}
      legend={[
        { ramp: palette.value.ramp.slice(10), low: "Fewer", high: "More events" },
        { note: "Rows send to columns." },
      ]}
      table={() => ({
        columns: ["When", "Source group", "Target group", "Pairs", "Events"],
        rows: blocksOf(picture).map(({ title, row, column, top, bottom, left, right, events }) => [
          title,
          row + 1,
          column + 1,
          (bottom - top) * (right - left),
          events,
        ]),
      })}
    />
  );
}
