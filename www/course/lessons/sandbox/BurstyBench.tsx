import { useLatest } from "../../../state/latest";
import type { CriterionChoice } from "../../../wasm/blocktide";
import { Choice } from "../../../widgets/Choice";
import { Tick } from "../../../widgets/Tick";
import { CRITERION_OPTIONS } from "../../../words/criterion";
import { percent, whole } from "../../../words/numbers";
import { ask } from "../../lab/ask";
import { Dial } from "../../parts/Dial";
import { lessonSetting, ranged } from "../../settings";
import { Bench } from "./Bench";
import { hubs, Seed, seed } from "./controls";
import { GroupsResult } from "./GroupsResult";

const doublings = ranged("conversations", 12, 8, 14);
const nodes = ranged("people", 80, 24, 200);
const groups = ranged("groups", 4, 1, 12);
const noise = ranged("noise", 0.2, 0, 1, 0.05);
const burst = ranged("burst", 4, 1, 10);
const favourites = ranged("favourites", 0.3, 0, 0.9, 0.1);
const turnover = ranged("turnover", 0.4, 0, 1, 0.1);
const variation = ranged("variation", 0.5, 0, 1.5, 0.1);
const turningPoint = lessonSetting("turningPoint", false);
const criterion = lessonSetting<CriterionChoice>("criterion", "auto", (value) =>
  CRITERION_OPTIONS.some(([option]) => option === value),
);

export function BurstyBench() {
  const settings = {
    conversations: 2 ** doublings.setting.value,
    nodes: nodes.setting.value,
    groups: groups.setting.value,
    noise: noise.setting.value,
    burst: burst.setting.value,
    favourites: favourites.setting.value,
    turnover: turnover.setting.value,
    variation: variation.setting.value,
    hubs: hubs.setting.value,
    turning_point: turningPoint.value && groups.setting.value > 1,
    seed: seed.setting.value,
  };
  const { answer, current } = useLatest([settings, criterion.value] as const, (trial) =>
    ask((lab) => lab.runBurstyTrial(...trial)),
  );
  return (
    <Bench
      simulator={{ model: "bursty", ...settings }}
      result={answer && <GroupsResult trial={answer} />}
      current={current}
    >
      <Dial label="Conversations" {...doublings} format={(power) => whole(2 ** power)} />
      <Dial label="Nodes" {...nodes} />
      <Dial label="Groups" {...groups} />
      <Dial label="Noise" {...noise} format={percent} />
      <Dial label="Events in a conversation" {...burst} />
      <Dial label="Talk with favourites" {...favourites} format={percent} />
      <Dial label="Nodes that join or leave" {...turnover} format={percent} />
      <Dial label="Busy and quiet spells" {...variation} />
      <Dial label="Hubs: uneven activity" {...hubs} />
      <Tick label="A turning point" checked={turningPoint.value} onChange={(on) => (turningPoint.value = on)} />
      <Choice
        label="Criterion"
        value={criterion.value}
        options={CRITERION_OPTIONS}
        onChange={(to) => (criterion.value = to)}
      />
      <Seed />
    </Bench>
  );
}
