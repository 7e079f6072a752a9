// What a figure draws with. The same calls paint the screen's canvas, a PNG and an SVG.

export const FONT = "system-ui, sans-serif";
/** The angle of column names that are too long to lie flat. */
export const SLANT = Math.PI / 3.6;

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Paint {
  fill?: string;
  stroke?: string;
  /** Of the stroke. */
  width?: number;
  opacity?: number;
  dash?: number[];
}

export interface Lettering {
  size: number;
  fill: string;
  align?: "left" | "center" | "right";
  bold?: boolean;
  /** Clockwise, in radians. */
  angle?: number;
  /** A longer text is cut short to this width. */
  room?: number;
  /** The colour of a margin that keeps the text legible over marks. */
  halo?: string;
}

/** Rectangles between ascending edges. `shadeOf` gives a position in `shades`. */
export interface Grid {
  xs: ArrayLike<number>;
  ys: ArrayLike<number>;
  shades: string[];
  shadeOf(row: number, column: number): number;
}

export interface Pen {
  rect(x: number, y: number, width: number, height: number, paint: Paint): void;
  circle(x: number, y: number, radius: number, paint: Paint): void;
  /** `d` is SVG path data. */
  path(d: string, paint: Paint): void;
  /** `y` is the middle of the line. */
  text(text: string, x: number, y: number, lettering: Lettering): void;
  /** Takes time in proportion to its pixels, however many cells it has. Only what is in `box` is drawn. */
  grid(grid: Grid, box: Box): void;
  clipped(box: Box, draw: () => void): void;
  moved(x: number, y: number, draw: () => void): void;
}

// In whole pixels, since each new size of a font blocks the page while the browser loads it.
export const fontOf = (size: number, bold = false) => `${bold ? "600 " : ""}${Math.round(size)}px ${FONT}`;

const ruler = document.createElement("canvas").getContext("2d")!;
const widths = new Map<string, number>();

export function textWidth(text: string, size: number, bold = false) {
  const font = fontOf(size, bold);
  let width = widths.get(font + text);
  if (width === undefined) {
    if (widths.size > 20_000) widths.clear();
    ruler.font = font;
    widths.set(font + text, (width = ruler.measureText(text).width));
  }
  return width;
}

/** With fewer letters than this, a name needs the room more than the count after it does. */
const FEWEST_LETTERS = 10;

/** As much of a text as fits its room. A group's label keeps its count if it can: "Charles Bab… +13". */
export function shortened(text: string, { size, bold, room = Infinity }: Omit<Lettering, "fill">) {
  if (room === Infinity || textWidth(text, size, bold) <= room) return text;
  const [, name = text, count = ""] = /^(.*?)…?( \+[\d,]+)?$/s.exec(text) ?? [];
  const letters = Array.from(name);
  const cut = (length: number, end: string) => `${letters.slice(0, length).join("").trimEnd()}…${end}`;
  function fitting(end: string) {
    let length = Math.min(letters.length, Math.ceil((text.length * room) / textWidth(text, size, bold)));
    while (length > 1 && textWidth(cut(length, end), size, bold) > room) length--;
    return length;
  }
  const length = fitting(count);
  return count && length < FEWEST_LETTERS ? cut(fitting(""), "") : cut(length, count);
}

/** Keeps a name that runs from right to left from reordering the words around it. */
export const isolated = (name: string) => (/[\u0590-\u08ff\ufb1d-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name);
