import { cross, range } from "d3-array";
import { useLatest } from "../../../state/latest";
import type { RolesKind } from "../../../wasm/blocktide";
import { Choice } from "../../../widgets/Choice";
import { Tick } from "../../../widgets/Tick";
import { percent, whole } from "../../../words/numbers";
import { Tapestry } from "../../figures/Tapestry";
import { ask } from "../../lab/ask";
import type { rolesTrial } from "../../lab/trials";
import { Dial } from "../../parts/Dial";
import { lessonSetting, ranged } from "../../settings";
import { Bench } from "./Bench";
import { hubs, Seed, seed } from "./controls";
import { Marks } from "./Marks";

/** Whether one role links to another. Whatever else they do, they do at the noise's rate. */
const PATTERNS: Record<string, (from: number, to: number, roles: number) => boolean> = {
  Communities: (from, to) => from === to,
  "A ring": (from, to, roles) => to === (from + 1) % roles,
  "A hierarchy": (from, to) => to <= from,
};
const MODELS: [RolesKind, string][] = [
  ["persistent", "Smoothed actors"],
  ["dmmsb", "Smoothed mean"],
  ["lnmmsb", "Each snapshot alone"],
  ["sbm", "Alone, one role each"],
];
const STRONG = 0.8;

const actors = ranged("actors", 60, 20, 150);
const roles = ranged("roles", 3, 2, 6);
const steps = ranged("steps", 8, 1, 12);
const degree = ranged("degree", 10, 3, 20);
const persistence = ranged("persistence", 0.9, 0, 1, 0.05);
const stray = ranged("stray", 0.05, 0, 1, 0.05);
const oneRole = lessonSetting("oneRole", false);
const pattern = lessonSetting("pattern", "Communities", (name) => Object.keys(PATTERNS).includes(name));
const model = lessonSetting<RolesKind>("fit", "persistent", (name) => MODELS.some(([kind]) => kind === name));

function Result({ trial }: { trial: Awaited<ReturnType<typeof rolesTrial>> }) {
  if (!trial.marks) return <p>This fit’s snapshots are not the simulator’s, so it cannot be scored.</p>;
  const { truth, error, blind_error: blind } = trial.marks;
  const mark = (name: string, value: number) => ({
    name,
    value,
    length: value / Math.max(error, blind),
    text: value.toFixed(2),
  });
  return (
    <>
      <Tapestry
        name="mixes"
        title={`Roles fitted to ${whole(trial.links)} links`}
        note="A row is an actor, and a column is a snapshot. The fit is told the number of roles."
        cloth={{
          actors: trial.actors,
          panels: [
            ["The truth", truth],
            ["The fit", trial.membership],
          ],
        }}
      />
      <Marks
        note="The mean distance from the true mixes. Shorter is better. A blind guess gives everyone the average mix."
        marks={[mark("The fit", error), mark("A blind guess", blind)]}
      />
    </>
  );
}

export function DriftingBench() {
  const count = roles.setting.value;
  const weak = Number((STRONG * stray.setting.value).toFixed(3));
  const settings = {
    actors: actors.setting.value,
    roles: count,
    steps: steps.setting.value,
    degree: degree.setting.value,
    persistence: persistence.setting.value,
    hubs: hubs.setting.value,
    one_role: oneRole.value,
    compatibility: cross(range(count), range(count), (from, to) =>
      PATTERNS[pattern.value]!(from, to, count) ? STRONG : weak,
    ),
    seed: seed.setting.value,
  };
  const { answer, current } = useLatest([settings, model.value] as const, (asked) =>
    ask((lab) => lab.rolesTrial(...asked)),
  );
  return (
    <Bench
      simulator={{ model: "drifting", ...settings }}
      result={answer && <Result trial={answer} />}
      current={current}
    >
      <Dial label="Actors" {...actors} />
      <Dial label="Roles" {...roles} />
      <Dial label="Snapshots" {...steps} />
      <Dial label="Links for each actor" {...degree} />
      <Dial label="Persistence: lower drifts faster" {...persistence} />
      <Dial label="Noise" {...stray} format={percent} />
      <Dial label="Hubs: uneven activity" {...hubs} />
      <Tick label="One role for each actor" checked={oneRole.value} onChange={(on) => (oneRole.value = on)} />
      <Choice
        label="Pattern"
        value={pattern.value}
        options={Object.keys(PATTERNS).map((name) => [name, name])}
        onChange={(to) => (pattern.value = to)}
      />
      <Choice label="Fit with" value={model.value} options={MODELS} onChange={(to) => (model.value = to)} />
      <Seed />
    </Bench>
  );
}
