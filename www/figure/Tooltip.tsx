import type { ComponentChildren } from "preact";

const GAP = 14;

/** A note beside a point of the window, on the side that has more room. */
export function Tooltip({ at: [x, y], children }: { at: [number, number]; children: ComponentChildren }) {
  const { clientWidth, clientHeight } = document.documentElement;
  const across = x < clientWidth / 2 ? { left: `${x + GAP}px` } : { right: `${clientWidth - x + GAP}px` };
  const down = y < clientHeight / 2 ? { top: `${y + GAP}px` } : { bottom: `${clientHeight - y + GAP}px` };
  return (
    <div class="tooltip" role="tooltip" style={{ ...across, ...down }}>
      {children}
    </div>
  );
}
