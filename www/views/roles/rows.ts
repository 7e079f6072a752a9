// A ranking: on each row a name, a small picture and a figure. As many rows are drawn as have room.
import { max } from "d3-array";
import { palette } from "../../figure/colours";
import { textWidth } from "../../figure/pen";
import type { Box, Pen } from "../../figure/pen";
import type { Chart } from "../../figure/scene";

export interface Row {
  name: string;
  value: string;
  lines: string[];
  draw(pen: Pen, box: Box): void;
  choose?(): void;
}

/** `pitch` is the height of a row, in ems. */
export function ranking(count: number, pitch: number, rowAt: (at: number) => Row): Chart {
  return ({ width, height, em }) => {
    const [{ ink, muted }, size, down] = [palette.value, 0.82 * em, Math.round(pitch * em)];
    const rows = Array.from({ length: Math.min(count, Math.floor(height / down)) }, (_, at) => rowAt(at));
    const widest = (text: (row: Row) => string) => max(rows, (row) => textWidth(text(row), size)) ?? 0;
    const left = Math.round(Math.min(widest(({ name }) => name) + 1, 0.42 * width) + 0.6 * em);
    const across = Math.max(
      1,
      Math.round(
        width -
          left -
          Math.min(
            widest(({ value }) => value),
            0.4 * width,
          ) -
          0.7 * em,
      ),
    );
    return {
      draw(pen) {
        rows.forEach((row, at) => {
          const y = (at + 0.5) * down;
          pen.text(row.name, 0, y, { size, fill: ink, room: left - 0.5 * em });
          row.draw(pen, { left, top: at * down + 3, width: across, height: down - 6 });
          pen.text(row.value, width, y, { size, fill: muted, align: "right", room: 0.4 * width });
        });
      },
      spots: {
        count: rows.length,
        indexAt: (_, y) => (rows[Math.floor(y / down)] ? Math.floor(y / down) : undefined),
        get: (at) => ({
          ...rows[at]!,
          x: left,
          y: (at + 0.5) * down,
          outline: (pen) => pen.rect(0, at * down, width, down, { fill: ink, opacity: 0.08 }),
        }),
      },
    };
  };
}
