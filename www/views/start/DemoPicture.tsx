import { cross, range } from "d3-array";
import type { Demo } from "../../demos/demos";
import { hue } from "../../figure/colours";

const band = (at: number, ends: number[]) => ends.findIndex((end) => at < end);

const strength = {
  blocks: (x: number, y: number) => (band(x, [4, 9, 16, 24]) === [2, 0, 3, 1][band(y, [2, 4, 6, 8])] ? 0.85 : 0.1),
  hubs: (x: number, y: number) => (x < 2 || y < 1 ? 0.9 : Math.abs(x / 3 - y) < 1.1 ? 0.5 : 0.1),
};

function wave(role: number) {
  const top = (x: number) => (role === 0 ? 0 : 25 * role + 14.5 * Math.sin(x / 37.5 + 1.3 * role));
  return `M0,80${range(0, 241, 4)
    .map((x) => `L${x},${top(x).toFixed(1)}`)
    .join("")}V80Z`;
}

/** An ornament that hints at what a demo shows. */
export function DemoPicture({ kind }: { kind: Demo["picture"] }) {
  return (
    <svg viewBox="0 0 240 80" aria-hidden="true">
      {kind === "waves"
        ? range(3).map((role) => <path key={role} d={wave(role)} fill={hue(role)} />)
        : cross(range(24), range(8), (x, y) => (
            <rect x={10 * x} y={10 * y} width={9} height={9} opacity={strength[kind](x, y)} />
          ))}
    </svg>
  );
}
