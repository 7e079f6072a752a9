import { max, range } from "d3-array";
import { scaleLinear } from "d3-scale";
import { useMemo } from "preact/hooks";
import { palette } from "../../figure/colours";
import { Figure } from "../../figure/Figure";
import type { Chart } from "../../figure/scene";
import { percent } from "../../words/numbers";
import { inSentence } from "../../words/roles";
import { Term } from "../lens/Term";
import { sharesOf } from "./fitted";
import type { Ended } from "./fitted";
import { ranking } from "./rows";
import { namedBox } from "./Shares";
import { unbrokenRuns } from "./tiles";
import { spread, timeAxis } from "./timeAxis";

/** More bands than this hide each other. A role of which the actor never has `SLIGHT` is left out too. */
const MOST_BANDS = 4;
const SLIGHT = 0.05;

interface Props extends Ended {
  actor: number;
}

/** The share, and the ends of its interval. */
const estimate = ({ fitted: { frame }, details, actor }: Props, at: number, role: number) =>
  [frame.membership, details.low, details.high].map((values) => sharesOf(frame, at, actor, values)[role]!) as [
    number,
    number,
    number,
  ];

function inWords([share, low, high]: number[]) {
  return `${percent(share!)} (${percent(low!)} to ${percent(high!)})`;
}

function bands(props: Props, held: number[]): Chart {
  return ({ width, height, em }) => {
    const [{ fitted }, { ink, muted, empty }] = [props, palette.value];
    const box = namedBox(fitted, width, height, em);
    const axis = timeAxis(fitted, box, em, (at) =>
      held.map((role) => `${fitted.roles[role]!.said}: ${inWords(estimate(props, at, role))}`),
    );
    const [y, runs] = [
      scaleLinear([box.top + box.height, box.top]),
      unbrokenRuns(fitted.frame.periods, box.width, fitted.frame.presence?.[props.actor]),
    ];
    const edge = (run: (typeof runs)[number], role: number, part: number) =>
      run.map(([x, at]) => [box.left + x, y(estimate(props, at, role)[part]!)]);
    const lasts = held.map((role) => y(estimate(props, fitted.times.length - 1, role)[0]));
    const ends = spread(lasts, em, box.top, box.top + box.height);
    return {
      ...axis.scene,
      draw(pen) {
        for (const tick of [0, 0.25, 0.5, 0.75, 1]) {
          pen.rect(box.left, Math.round(y(tick)), box.width, 1, { fill: empty });
          pen.text(percent(tick), box.left - 4, y(tick), { size: 0.75 * em, fill: muted, align: "right" });
        }
        axis.draw(pen);
        for (const role of held) {
          const outlines = runs.map((run) => `M${[...edge(run, role, 1), ...edge(run, role, 2).reverse()].join("L")}Z`);
          pen.path(outlines.join(""), { fill: fitted.roles[role]!.line, opacity: 0.14 });
        }
        held.forEach((role, place) => {
          const [{ said, line: stroke }, x] = [fitted.roles[role]!, box.left + box.width + 0.7 * em];
          pen.path(runs.map((run) => `M${edge(run, role, 0).join("L")}`).join(""), { stroke, width: 2.5 });
          pen.circle(x, ends[place]!, 0.2 * em, { fill: stroke });
          pen.text(said, x + 0.45 * em, ends[place]!, { size: 0.8 * em, fill: ink, room: width - x - 0.4 * em });
        });
      },
    };
  };
}

/** For one snapshot. */
function whiskers(props: Props, roles: number[]) {
  return ranking(roles.length, 2.2, (rank) => {
    const [{ name, colour }, values] = [props.fitted.roles[roles[rank]!]!, estimate(props, 0, roles[rank]!)];
    return {
      name,
      value: inWords(values),
      lines: [name, inWords(values)],
      draw(pen, { left, top, width, height }) {
        const [[share, low, high], { empty, ink }] = [values, palette.value];
        pen.rect(left, top, width, height, { fill: empty });
        pen.rect(left, top, share * width, height, { fill: colour });
        const caps = [low, high].map((end) => `M${left + end * width},${top + height / 2 - 4}v8`);
        pen.path(`M${left + low * width},${top + height / 2}H${left + high * width}${caps.join("")}`, {
          stroke: ink,
          width: 1.5,
        });
      },
    };
  });
}

/** One actor's share of each role, with how sure it is. */
export function Trajectory(props: Props) {
  const { fitted, details, actor } = props;
  const { frame, roles, times, overTime } = fitted;
  const peaks = roles.map((_, role) => max(times, (_time, at) => sharesOf(frame, at, actor)[role])!);
  const ranked = range(roles.length).sort((a, b) => peaks[b]! - peaks[a]!);
  const held = ranked.filter((role) => peaks[role]! >= SLIGHT).slice(0, MOST_BANDS);
  const rest = ranked[held.length];
  return (
    <Figure
      name="course"
      title={`The mix of roles of ${inSentence(fitted.actors[actor]!)}`}
      note={
        <>
          Each role’s share, with its <Term of="interval">90% interval</Term>.
          {overTime && rest !== undefined && ` No other role passes ${Math.ceil(100 * peaks[rest]!)}%.`}
        </>
      }
      height={overTime ? undefined : `${2.25 * roles.length}rem`}
      chart={useMemo(() => (overTime ? bands(props, held) : whiskers(props, ranked)), [fitted, details, actor])}
      table={() => ({
        columns: ["Snapshot", "Role", "Share", "Low", "High"],
        rows: times.flatMap((time, at) => roles.map(({ name }, role) => [time, name, ...estimate(props, at, role)])),
      })}
    />
  );
}
