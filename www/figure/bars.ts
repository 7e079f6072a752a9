// Named bars, one below the other.
import { max } from "d3-array";
import { palette } from "./colours";
import { textWidth } from "./pen";
import type { Chart } from "./scene";

interface Bar {
  name: string;
  /** From 0 to 1. */
  length: number;
  /** A length to compare it with, drawn as a tick. */
  tick?: number;
  text: string;
  colour: string;
  strong?: boolean;
  lines: string[];
  choose?(): void;
}

/** As many of the first bars as have room. */
export function bars(all: Bar[], total = all.length): Chart {
  return ({ width, height, em }) => {
    const { ink, muted, mark } = palette.value;
    const [size, pitch] = [0.82 * em, 1.3 * em];
    const room = Math.floor(height / pitch);
    const shown = all.slice(0, total > room ? room - 1 : room);
    const left = Math.min(
      0.55 * width,
      (max(shown, ({ name, strong }) => textWidth(name, size, strong)) ?? 0) + 0.6 * em,
    );
    const longest = width - left - (max(shown, ({ text }) => textWidth(text, size)) ?? 0) - 0.5 * em;
    return {
      draw(pen) {
        shown.forEach(({ name, length, tick, text, colour, strong }, at) => {
          const y = (at + 0.5) * pitch;
          pen.text(name, 0, y, { size, fill: strong ? mark : ink, bold: strong, room: left - 0.4 * em });
          pen.rect(left, y - 0.3 * pitch, Math.max(1, length * longest), 0.6 * pitch, { fill: colour });
          if (tick !== undefined) pen.rect(left + tick * longest - 1, y - 0.42 * pitch, 2, 0.84 * pitch, { fill: ink });
          pen.text(text, left + Math.max(length, tick ?? 0) * longest + 0.35 * em, y, { size, fill: muted });
        });
        const rest = total - shown.length;
        if (rest > 0)
          pen.text(`and ${rest.toLocaleString("en-US")} more, in the table`, 0, (shown.length + 0.5) * pitch, {
            size,
            fill: muted,
          });
      },
      spots: {
        count: shown.length,
        indexAt: (_, y) => (shown[Math.floor(y / pitch)] ? Math.floor(y / pitch) : undefined),
        get: (at) => ({
          ...shown[at]!,
          x: left,
          y: (at + 0.5) * pitch,
          outline: (pen) => pen.rect(0, at * pitch, width, pitch, { fill: ink, opacity: 0.07 }),
        }),
      },
    };
  };
}
