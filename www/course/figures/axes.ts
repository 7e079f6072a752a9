// What the course's line charts share: a ruled axis of values, and a row of labels with a title below it.
import { max } from "d3-array";
import { scaleLinear } from "d3-scale";
import { palette } from "../../figure/colours";
import { textWidth } from "../../figure/pen";
import type { Pen } from "../../figure/pen";
import type { Room } from "../../figure/scene";

export interface Axis {
  domain: [number, number];
  format(value: number): string;
}

export function axes({ width, height, em }: Room, { domain, format }: Axis, title: string) {
  const { muted, rule } = palette.value;
  const lettering = { size: 0.8 * em, fill: muted };
  const [bottom, top] = [height - 2.7 * em, 0.8 * em];
  const y = scaleLinear(domain, [bottom, top]).nice(4);
  const left = max(y.ticks(4), (tick) => textWidth(format(tick), lettering.size))! + 0.6 * em;
  function draw(pen: Pen, labels: [x: number, text: string][]) {
    for (const tick of y.ticks(4)) {
      pen.rect(left, y(tick), width - left, 1, { fill: tick === 0 ? muted : rule });
      pen.text(format(tick), left - 0.4 * em, y(tick), { ...lettering, align: "right" });
    }
    for (const [x, text] of labels) {
      const middle = Math.min(x, width - textWidth(text, lettering.size) / 2);
      pen.text(text, middle, bottom + 0.9 * em, { ...lettering, align: "center" });
    }
    pen.text(title, (left + width) / 2, height - 0.6 * em, { ...lettering, align: "center" });
  }
  return { y, left, top, bottom, lettering, draw };
}
