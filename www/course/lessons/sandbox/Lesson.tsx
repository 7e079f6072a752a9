import { Switch } from "../../../widgets/Switch";
import { lessonSetting } from "../../settings";
import { BurstyBench } from "./BurstyBench";
import { DriftingBench } from "./DriftingBench";
import { PlantedBench } from "./PlantedBench";

const SIMULATORS = [
  ["planted", "Planted groups"],
  ["bursty", "Bursty contacts"],
  ["drifting", "Drifting roles"],
] as const;

const simulator = lessonSetting<string>("simulator", "planted", (name) => SIMULATORS.some(([each]) => each === name));

export function Lesson() {
  return (
    <>
      <p>
        Make a world, and see how much of it a fit can find. Each change draws new data, fits it and marks the result
        against the truth. In the first simulator the groups stay and their pattern changes. The second adds bursts and
        other habits of real contacts. In the third the pattern stays and people drift. Try to find the edge at which
        recovery fails.
      </p>
      <Switch
        label="Simulator"
        value={simulator.value}
        options={SIMULATORS}
        onChange={(to) => (simulator.value = to)}
      />
      {simulator.value === "planted" && <PlantedBench />}
      {simulator.value === "bursty" && <BurstyBench />}
      {simulator.value === "drifting" && <DriftingBench />}
    </>
  );
}
