import { rgb } from "d3-color";
import { fontOf, shortened } from "./pen";
import type { Box, Grid, Lettering, Paint, Pen } from "./pen";

const scratch = document.createElement("canvas").getContext("2d")!;
const packedShades = new WeakMap<string[], Uint32Array>();

function packed(shades: string[]) {
  if (!packedShades.has(shades)) {
    const bytes = shades.map((shade) => rgb(shade)).flatMap(({ r, g, b }) => [r, g, b, 255]);
    packedShades.set(shades, new Uint32Array(Uint8ClampedArray.from(bytes).buffer));
  }
  return packedShades.get(shades)!;
}

export class CanvasPen implements Pen {
  private readonly context: CanvasRenderingContext2D;
  private fill = "";
  private font = "";

  /** Clears the canvas. Lengths are CSS pixels, of `scale` pixels each. */
  constructor(
    canvas: HTMLCanvasElement,
    width: number,
    height: number,
    private readonly scale = devicePixelRatio,
  ) {
    const [across, down] = [Math.round(width * scale), Math.round(height * scale)];
    if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    this.context = canvas.getContext("2d")!;
    this.context.setTransform(scale, 0, 0, scale, 0, 0);
    this.context.clearRect(0, 0, width + 1, height + 1);
    Object.assign(this.context, { textBaseline: "middle", lineJoin: "round" });
  }

  rect(x: number, y: number, width: number, height: number, paint: Paint) {
    this.use(paint);
    if (paint.fill) this.context.fillRect(x, y, width, height);
    if (paint.stroke) this.context.strokeRect(x, y, width, height);
  }

  circle(x: number, y: number, radius: number, paint: Paint) {
    this.use(paint);
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    if (paint.fill) this.context.fill();
    if (paint.stroke) this.context.stroke();
  }

  path(d: string, paint: Paint) {
    const path = new Path2D(d);
    this.use(paint);
    if (paint.fill) this.context.fill(path);
    if (paint.stroke) this.context.stroke(path);
  }

  text(whole: string, x: number, y: number, lettering: Lettering) {
    const { size, fill, align = "left", bold, angle, halo } = lettering;
    if (angle) {
      return this.moved(x, y, () => {
        this.context.rotate(angle);
        this.text(whole, 0, 0, { ...lettering, angle: 0 });
      });
    }
    const [text, font] = [shortened(whole, lettering), fontOf(size, bold)];
    this.use({ fill, stroke: halo, width: size / 4 });
    if (font !== this.font) this.context.font = this.font = font;
    this.context.textAlign = align;
    if (halo) this.context.strokeText(text, x, y);
    this.context.fillText(text, x, y);
  }

  grid({ xs, ys, shades, shadeOf }: Grid, box: Box) {
    const { context, scale } = this;
    // On whole pixels, or seams would show between neighbours.
    const pixels = (edges: ArrayLike<number>, from: number, length: number) => {
      const [first, last] = [Math.round(from * scale), Math.round((from + length) * scale)];
      return Array.from(edges, (edge) => Math.min(last, Math.max(first, Math.round(edge * scale))));
    };
    const [across, down] = [pixels(xs, box.left, box.width), pixels(ys, box.top, box.height)];
    const [left, top] = [across[0]!, down[0]!];
    const [width, height] = [across.at(-1)! - left, down.at(-1)! - top];
    if (!(width > 0 && height > 0)) return;
    const [image, colours] = [new ImageData(width, height), packed(shades)];
    const data = new Uint32Array(image.data.buffer);
    for (let row = 0; row + 1 < down.length; row++) {
      const [start, end] = [(down[row]! - top) * width, (down[row + 1]! - top) * width];
      if (start === end) continue;
      for (let column = 0, at = start; column + 1 < across.length; column++) {
        const until = start + across[column + 1]! - left;
        for (const colour = at < until ? colours[shadeOf(row, column)]! : 0; at < until; at++) data[at] = colour;
      }
      for (let line = start + width; line < end; line += width) data.copyWithin(line, start, start + width);
    }
    const { canvas } = scratch;
    if (canvas.width < width || canvas.height < height) [canvas.width, canvas.height] = [width, height];
    scratch.putImageData(image, 0, 0);
    context.globalAlpha = 1;
    context.imageSmoothingEnabled = false;
    context.drawImage(canvas, 0, 0, width, height, left / scale, top / scale, width / scale, height / scale);
  }

  clipped({ left, top, width, height }: Box, draw: () => void) {
    this.moved(0, 0, () => {
      this.context.beginPath();
      this.context.rect(left, top, width, height);
      this.context.clip();
      draw();
    });
  }

  moved(x: number, y: number, draw: () => void) {
    const { fill, font } = this;
    this.context.save();
    this.context.translate(x, y);
    draw();
    this.context.restore();
    [this.fill, this.font] = [fill, font];
  }

  private use({ fill, stroke, width = 1, opacity = 1, dash = [] }: Paint) {
    // Setting a colour costs more than drawing a small mark does.
    if (fill && fill !== this.fill) this.context.fillStyle = this.fill = fill;
    this.context.globalAlpha = opacity;
    if (!stroke) return;
    this.context.strokeStyle = stroke;
    this.context.lineWidth = width;
    this.context.setLineDash(dash);
  }
}
