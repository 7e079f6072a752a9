// A figure as a file: its title, its scene and its legend on one sheet.
import { CanvasPen } from "./canvas";
import { palette } from "./colours";
import { textWidth } from "./pen";
import type { Pen } from "./pen";
import type { Key, Room, Scene } from "./scene";
import { SvgPen } from "./svg";

interface Sheet {
  title: string;
  note: string;
  scene: Scene;
  room: Room;
  legend: Key[];
}

/** Something on a line of text. */
interface Piece {
  width: number;
  draw(pen: Pen, x: number, y: number): void;
}

function laidOut({ title, note, scene, room: { width, height, em }, legend }: Sheet) {
  const { paper, ink, muted } = palette.value;
  const word = (text: string, size = 0.85 * em, bold = false, room = width - 2 * em): Piece => ({
    width: Math.min(room, textWidth(text, size, bold)) + 0.3 * size,
    draw: (pen, x, y) => pen.text(text, x, y, { size, bold, room, fill: bold ? ink : muted }),
  });
  const words = (text: string, size = 0.85 * em, bold = false) => {
    const lines: string[] = [];
    for (const each of text.split(" ").filter(Boolean)) {
      const longer = `${lines.at(-1)} ${each}`;
      if (lines.length > 0 && textWidth(longer, size, bold) < width - 2 * em) lines[lines.length - 1] = longer;
      else lines.push(each);
    }
    return lines.map((line) => word(line, size, bold));
  };
  const colours = (shades: string[], length: number): Piece => ({
    width: length + 0.35 * em,
    draw(pen, x, y) {
      const [top, tall] = [y - 0.35 * em, 0.7 * em];
      const xs = Array.from({ length: shades.length + 1 }, (_, at) => x + (length * at) / shades.length);
      pen.grid(
        { xs, ys: [top, top + tall], shades, shadeOf: (_, at) => at },
        { left: x, top, width: length, height: tall },
      );
    },
  });
  const keys = legend.flatMap((key): Piece[][] => {
    if ("note" in key) return words(key.note).map((line) => [line]);
    if ("ramp" in key) return [[word(key.low), colours(key.ramp, 6 * em), word(key.high)]];
    return key.swatches.map(([colour, label]) => [colours([colour], 0.7 * em), word(label, 0.85 * em, false, 16 * em)]);
  });

  const placed: [Piece, number, number][] = [];
  let y = 0.2 * em;
  /** Each run of pieces stays on one line. */
  function flow(runs: Piece[][]) {
    let x = Infinity;
    for (const run of runs) {
      if (x + run.reduce((sum, piece) => sum + piece.width, 0) > width) [x, y] = [0, y + 1.35 * em];
      for (const piece of run) {
        placed.push([piece, x + em, y]);
        x += piece.width;
      }
      x += 0.8 * em;
    }
  }
  for (const line of [...words(title, 1.1 * em, true), ...words(note)]) flow([[line]]);
  const top = Math.round(y + em);
  y = top + height - 0.3 * em;
  flow(keys);
  const size = [width + 2 * em, y + 1.4 * em] as const;
  function draw(pen: Pen) {
    pen.rect(0, 0, ...size, { fill: paper });
    pen.moved(Math.round(em), top, () => pen.clipped({ left: 0, top: 0, width, height }, () => scene.draw(pen)));
    for (const [piece, x, middle] of placed) piece.draw(pen, x, middle);
  }
  return { size, draw };
}

export function asSvg(sheet: Sheet) {
  const { size, draw } = laidOut(sheet);
  const pen = new SvgPen(...size, sheet.title);
  draw(pen);
  return pen.toBlob();
}

export function asPng(sheet: Sheet) {
  const [{ size, draw }, canvas] = [laidOut(sheet), document.createElement("canvas")];
  draw(new CanvasPen(canvas, ...size, 3));
  return new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
}
