import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Places } from "./matrix";

const GLIDE_MS = 600;

/** Places on their way to `goal`, so that the matrix is seen to sort itself. */
export function useGlide(goal: Places | undefined, glides: boolean) {
  const shown = useRef(goal);
  const [passing, setPassing] = useState<{ goal: Places; places: Places }>();
  const from = shown.current;
  const moves =
    glides && goal && from?.[0].length === goal[0].length && !matchMedia("(prefers-reduced-motion)").matches;
  useLayoutEffect(() => {
    if (!moves || from === goal) return undefined;
    const began = performance.now();
    let request = requestAnimationFrame(function step() {
      const left = Math.max(0, 1 - (performance.now() - began) / GLIDE_MS) ** 3;
      const between = (axis: 0 | 1) => goal[axis].map((end, node) => end + left * (from[axis][node]! - end));
      setPassing({ goal, places: left > 0 ? [between(0), between(1)] : goal });
      if (left > 0) request = requestAnimationFrame(step);
    });
    return () => cancelAnimationFrame(request);
  }, [goal, moves]);
  return (shown.current = !moves ? goal : passing?.goal === goal ? passing.places : from);
}
