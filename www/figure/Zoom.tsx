import type { Signal } from "@preact/signals";
import { WHOLE, zoomed } from "./window";
import type { Limits, Window } from "./window";

interface Props {
  window: Signal<Window>;
  limits: Limits;
  /** The point to zoom in on, as shares of the whole. */
  focus?: [x: number, y: number];
}

export function Zoom({ window, limits, focus }: Props) {
  const { x, y, size } = window.value;
  const about: [number, number] = focus ? [(focus[0] - x) / size, (focus[1] - y) / size] : [0.5, 0.5];
  const by = (factor: number) => () => {
    window.value = zoomed(window.value, about.every((at) => at >= 0 && at <= 1) ? about : [0.5, 0.5], factor, limits);
  };
  return (
    <div class="controls zoom" role="group" aria-label="Zoom" title="Or double-click, pinch, and drag">
      <button aria-label="Zoom in" disabled={size <= limits.least} onClick={by(2)}>
        +
      </button>
      <button aria-label="Zoom out" disabled={size >= 1 + 2 * (limits.margin ?? 0)} onClick={by(0.5)}>
        −
      </button>
      {window.value !== WHOLE && <button onClick={() => (window.value = WHOLE)}>Fit</button>}
    </div>
  );
}
