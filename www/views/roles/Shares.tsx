import { max } from "d3-array";
import { scaleLinear } from "d3-scale";
import { useMemo } from "preact/hooks";
import { palette } from "../../figure/colours";
import { Figure } from "../../figure/Figure";
import { textWidth } from "../../figure/pen";
import type { Chart } from "../../figure/scene";
import { hasInactive, mixInWords } from "./fitted";
import type { Ended, Fitted } from "./fitted";
import { spread, timeAxis } from "./timeAxis";

/** The box of a chart over time that has the roles' names at its right. */
export function namedBox({ roles }: Fitted, width: number, height: number, em: number) {
  const names = Math.min(max(roles, ({ said }) => textWidth(said, 0.8 * em))! + 4, 9 * em, 0.22 * width);
  return { left: 2.4 * em, top: 0.5 * em, width: width - names - 3.6 * em, height: height - 2 * em };
}

function lines({ fitted, details }: Ended): Chart {
  return ({ width, height, em }) => {
    const [{ shares }, { ink, muted, empty }] = [details.survey, palette.value];
    const box = namedBox(fitted, width, height, em);
    const axis = timeAxis(fitted, box, em, (at) => mixInWords(fitted, Float32Array.from(shares[at]!), 12));
    const drawn = [...fitted.roles.keys()].filter((role) => !hasInactive(fitted) || !fitted.roles[role]!.inactive);
    const y = scaleLinear(
      [0, max(shares, (mix) => max(drawn, (role) => mix[role]))!],
      [box.top + box.height, box.top],
    ).nice(4);
    const size = Math.min(0.8 * em, height / fitted.roles.length);
    const ends = spread(
      drawn.map((role) => y(shares.at(-1)![role]!)),
      1.05 * size,
      size / 2,
      height - size / 2,
    );
    return {
      ...axis.scene,
      draw(pen) {
        for (const tick of y.ticks(4)) {
          pen.rect(box.left, Math.round(y(tick)), box.width, 1, { fill: empty });
          pen.text(y.tickFormat(4, "%")(tick), box.left - 4, y(tick), { size: 0.75 * em, fill: muted, align: "right" });
        }
        axis.draw(pen);
        drawn.forEach((role, place) => {
          const { name, line: stroke } = fitted.roles[role]!;
          const [points, end] = [
            shares.map((mix, at) => [axis.xs[at]!, y(mix[role]!)]),
            box.left + box.width + 0.7 * em,
          ];
          pen.path(`M${points.join("L")}`, { stroke, width: 2.2 });
          pen.path(`M${points.at(-1)}L${end},${ends[place]}`, { stroke, dash: [1, 2] });
          pen.circle(end, ends[place]!, 0.2 * em, { fill: stroke });
          pen.text(name, end + 0.45 * em, ends[place]!, { size, fill: ink, room: width - end - 0.4 * em });
        });
      },
    };
  };
}

export function Shares({ fitted, details }: Ended) {
  return (
    <Figure
      name="role-shares"
      title="Each role’s share of all memberships"
      note={
        fitted.frame.presence
          ? "Among the actors who are present, so a share also rises when others leave."
          : hasInactive(fitted) && "The rest is inactive."
      }
      chart={useMemo(() => lines({ fitted, details }), [fitted, details])}
      table={() => ({
        columns: ["Snapshot", ...fitted.roles.map(({ name }) => name)],
        rows: details.survey.shares.map((mix, at) => [fitted.times[at]!, ...mix]),
      })}
    />
  );
}
