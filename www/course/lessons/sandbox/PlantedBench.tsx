import { useLatest } from "../../../state/latest";
import { Tick } from "../../../widgets/Tick";
import { percent, whole } from "../../../words/numbers";
import { ask } from "../../lab/ask";
import { Dial } from "../../parts/Dial";
import { lessonSetting, ranged } from "../../settings";
import { Bench } from "./Bench";
import { hubs, Seed, seed } from "./controls";
import { GroupsResult } from "./GroupsResult";

const doublings = ranged("size", 13, 6, 17);
const nodes = ranged("nodes", 40, 12, 200);
const groups = ranged("groups", 4, 1, 12);
const intervals = ranged("intervals", 4, 1, 8);
const noise = ranged("noise", 0.3, 0, 1, 0.05);
const twoMode = lessonSetting("twoMode", false);
const shuffled = lessonSetting("shuffled", false);

export function PlantedBench() {
  const settings = {
    events: 2 ** doublings.setting.value,
    nodes: nodes.setting.value,
    groups: groups.setting.value,
    targets: twoMode.value ? nodes.setting.value : undefined,
    intervals: intervals.setting.value,
    noise: noise.setting.value,
    hubs: hubs.setting.value,
    shuffle_time: shuffled.value,
    seed: seed.setting.value,
  };
  const { answer, current } = useLatest(settings, (asked) => ask((lab) => lab.plantedTrial(asked)));
  return (
    <Bench
      simulator={{ model: "planted", ...settings }}
      result={answer && <GroupsResult trial={answer} />}
      current={current}
    >
      <Dial label="Events" {...doublings} format={(power) => whole(2 ** power)} />
      <Dial label="Nodes" {...nodes} />
      <Dial label="Groups" {...groups} />
      <Dial label="Intervals" {...intervals} />
      <Dial label="Noise" {...noise} format={percent} />
      <Dial label="Hubs: uneven activity" {...hubs} />
      <Tick label="Targets are a separate set" checked={twoMode.value} onChange={(on) => (twoMode.value = on)} />
      <Tick label="Shuffle the times" checked={shuffled.value} onChange={(on) => (shuffled.value = on)} />
      <Seed />
    </Bench>
  );
}
