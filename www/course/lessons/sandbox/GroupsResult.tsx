import type { Overlap } from "../../../wasm/blocktide";
import { whole } from "../../../words/numbers";
import { Slices } from "../../figures/Slices";
import type { PlantedTrial } from "../../lab/trials";
import { isPerfect, nats, shapeInWords } from "../../words";
import { Marks } from "./Marks";

const describeAgreement = (name: string, { ari, moved, nodes: all }: Overlap) => ({
  name,
  value: ari,
  length: Math.max(0, ari),
  text: `${ari.toFixed(2)}, ${moved} of ${all} misplaced`,
});

/** A fit of groups, and its scores against the truth. */
export function GroupsResult({ trial }: { trial: PlantedTrial }) {
  const { recovery, truth, shape, gain, picture } = trial;
  const [found, cuts] = [recovery.cuts_found, truth.time_cuts.length];
  const spurious = shape[2] - 1 - found;
  return (
    <>
      <Slices
        name="found"
        title={`The search finds ${shapeInWords(shape)}`}
        note={`That saves ${nats(gain)} on ${whole(trial.events)} events.`}
        picture={picture}
      />
      <Marks
        note={`${isPerfect(trial) ? "A perfect recovery. " : ""}Groups are scored by the adjusted Rand index: 1 is a match, and 0 is chance.`}
        marks={[
          describeAgreement("Source groups", recovery.sources),
          describeAgreement("Target groups", recovery.targets),
          {
            name: "Turning points",
            value: found,
            length: cuts ? found / cuts : 0,
            text: `${found} of ${cuts}, ${spurious} false`,
          },
        ]}
      />
    </>
  );
}
