import { FONT, shortened } from "./pen";
import type { Box, Grid, Lettering, Paint, Pen } from "./pen";

type Attributes = Record<string, string | number | undefined>;

const ANCHORS = { left: undefined, center: "middle", right: "end" };
const rounded = (value: number) => Math.round(100 * value) / 100;

function painted({ fill = "none", stroke, width, opacity, dash }: Paint): Attributes {
  return { fill, stroke, "stroke-width": width, opacity, "stroke-dasharray": dash?.join(" ") };
}

/** Builds a document, so that the browser's own serialiser keeps all text as text. */
export class SvgPen implements Pen {
  private readonly root: Element;
  private parent: Element | undefined;
  private clips = 0;

  constructor(width: number, height: number, title: string) {
    const viewBox = `0 0 ${rounded(width)} ${rounded(height)}`;
    this.parent = this.root = this.add("svg", {
      width,
      height,
      viewBox,
      "font-family": FONT,
      "stroke-linejoin": "round",
    });
    this.add("title", {}, title);
  }

  rect(x: number, y: number, width: number, height: number, paint: Paint) {
    this.add("rect", { x, y, width, height, ...painted(paint) });
  }

  circle(cx: number, cy: number, r: number, paint: Paint) {
    this.add("circle", { cx, cy, r, ...painted(paint) });
  }

  path(d: string, paint: Paint) {
    this.add("path", { d: d.replace(/(\.\d\d)\d+/g, "$1"), ...painted(paint) });
  }

  text(text: string, x: number, y: number, lettering: Lettering) {
    const { size, fill, align = "left", bold, angle, halo } = lettering;
    const place = {
      x,
      y: y + 0.34 * size,
      "font-size": Math.round(size),
      "font-weight": bold ? 600 : undefined,
      "text-anchor": ANCHORS[align],
      transform: angle ? `rotate(${[(angle * 180) / Math.PI, x, y].map(rounded).join(" ")})` : undefined,
    };
    const margin = halo && { stroke: halo, "stroke-width": size / 4, "paint-order": "stroke" };
    this.add("text", { ...place, fill, ...margin }, shortened(text, lettering));
  }

  grid({ xs, ys, shades, shadeOf }: Grid, { left, top, width, height }: Box) {
    const across = Array.from(xs, (x) => Math.min(left + width, Math.max(left, x)));
    const down = Array.from(ys, (y) => Math.min(top + height, Math.max(top, y)));
    const paths = shades.map(() => "");
    for (let row = 0; row + 1 < down.length; row++) {
      for (let column = 0; down[row]! < down[row + 1]! && column + 1 < across.length; column++) {
        const [from, to] = [across[column]!, across[column + 1]!];
        if (from < to) paths[shadeOf(row, column)] += `M${from},${down[row]}H${to}V${down[row + 1]}H${from}Z`;
      }
    }
    this.within({ class: "grid", "shape-rendering": "crispEdges" }, () =>
      paths.forEach((d, shade) => d && this.path(d, { fill: shades[shade] })),
    );
  }

  clipped({ left, top, width, height }: Box, draw: () => void) {
    const id = `clip${++this.clips}`;
    this.add("clipPath", { id }).append(this.add("rect", { x: left, y: top, width, height }));
    this.within({ "clip-path": `url(#${id})` }, draw);
  }

  moved(x: number, y: number, draw: () => void) {
    this.within({ transform: `translate(${rounded(x)} ${rounded(y)})` }, draw);
  }

  toBlob() {
    return new Blob([new XMLSerializer().serializeToString(this.root)], { type: "image/svg+xml" });
  }

  private within(attributes: Attributes, draw: () => void) {
    const outer = this.parent;
    this.parent = this.add("g", attributes);
    draw();
    this.parent = outer;
  }

  private add(name: string, attributes: Attributes, text?: string) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", name);
    for (const [key, value] of Object.entries(attributes)) {
      if (value !== undefined) element.setAttribute(key, String(typeof value === "number" ? rounded(value) : value));
    }
    // XML has no way to write control characters.
    if (text) element.textContent = text.replace(/[\p{Cc}\ufffe\uffff]/gu, " ");
    this.parent?.append(element);
    return element;
  }
}
