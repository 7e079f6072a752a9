import { extent, greatest } from "d3-array";
import { scaleLinear } from "d3-scale";
import { useMemo } from "preact/hooks";
import { palette } from "../../figure/colours";
import { Figure } from "../../figure/Figure";
import type { Chart } from "../../figure/scene";
import { pickFromSweep } from "../../state/roles/details";
import type { Swept } from "../../wasm/blocktide";
import { counted, signedWhole } from "../../words/numbers";
import { Term } from "../lens/Term";

const MAX_ROLES = 24;

function curve(sweep: Swept[], best: Swept, shown: number): Chart {
  return ({ width, height, em }) => {
    const [{ accent, mark, ink, muted, empty }, across] = [palette.value, width / sweep.length];
    const y = scaleLinear(extent(sweep, ({ bic }) => bic) as [number, number], [height - 2 * em, 1.6 * em]);
    const points = sweep.map(({ bic }, at) => [(at + 0.5) * across, y(bic)] as const);
    return {
      draw(pen) {
        const column = sweep.findIndex(({ roles }) => roles === shown);
        if (column >= 0) pen.rect(column * across, 0, across, height, { fill: empty });
        pen.path(`M${points.join("L")}`, { stroke: accent, width: 2 });
        sweep.forEach((each, at) => {
          const [[x, top], bold, size] = [points[at]!, each === best, 0.8 * em];
          pen.circle(x, top, (bold ? 0.36 : 0.22) * em, { fill: bold ? mark : accent });
          pen.text(String(each.roles), x, height - 0.7 * em, {
            size,
            fill: at === column ? ink : muted,
            bold: at === column,
            align: "center",
          });
          if (bold || across > 4.5 * em)
            pen.text(signedWhole(each.bic), Math.min(x, width - 2 * em), top - 0.95 * em, {
              size,
              bold,
              fill: bold ? ink : muted,
              align: "center",
            });
        });
      },
      spots: {
        count: sweep.length,
        indexAt: (x) => (sweep[Math.floor(x / across)] ? Math.floor(x / across) : undefined),
        get: (at) => ({
          x: points[at]![0],
          y: points[at]![1],
          lines: [`Fit ${counted(sweep[at]!.roles, "role")}`, `Score ${signedWhole(sweep[at]!.bic)}`],
          outline: (pen) => pen.rect(at * across, 0, across, height, { fill: ink, opacity: 0.08 }),
          choose: () => pickFromSweep(sweep[at]!.roles),
        }),
      },
    };
  };
}

/** The score of each number of roles that was tried. Choosing one refits with it. */
export function Sweep({
  sweep,
  shown,
  ended,
  height,
  isRobust = false,
}: {
  sweep: Swept[];
  shown: number;
  ended: boolean;
  height: string;
  /** The robust model's search has no sweep beyond its best number, and is limited only by `MAX_ROLES`. */
  isRobust?: boolean;
}) {
  const best = greatest(sweep, ({ bic }) => bic)!;
  return (
    <Figure
      name="sweep"
      title="How many roles?"
      note={
        <>
          The <Term of="bic">score</Term> is highest with {best.roles}
          {ended ? "." : " so far."}{" "}
          {ended &&
            best === sweep.at(-1) &&
            (!isRobust || best.roles >= MAX_ROLES - 1) &&
            "That is the last number tried, so more may fit better. "}
          Click a number to fit it.
        </>
      }
      height={height}
      chart={useMemo(() => curve(sweep, best, shown), [sweep, shown])}
      table={() => ({ columns: ["Roles", "Score"], rows: sweep.map(({ roles, bic }) => [roles, bic]) })}
    />
  );
}
