import { useLatest } from "../../../state/latest";
import { ask } from "../../lab/ask";
import { Dial } from "../../parts/Dial";
import { Exercise } from "../../parts/Exercise";
import { Waiting } from "../../parts/Waiting";
import { nats, shapeInWords } from "../../words";
import { addCut, adopt, attempt, cuts, EVENTS, MOST_CUTS, moveCut, NODES, SCALE } from "./attempt";
import { BillFigure } from "./BillFigure";
import { Board } from "./Board";

const SEED = 1;
/** How many nats above the search still count as a draw. */
const CLOSE = 3;

function hint(mine: number[], theirs: number[]) {
  const axis = [2, 1, 0].find((at) => mine[at] !== theirs[at]);
  if (axis === undefined) return "You have its shape. Look for a node in the wrong group, or nudge a cut.";
  if (mine[axis]! > theirs[axis]!)
    return `You pay for more ${["source groups", "target groups", "intervals"][axis]} than it does.`;
  return [
    "Which sources are busy at the same times, and write to the same colours?",
    "Some targets get busier as time goes on, and others fall quiet.",
    "Look for a moment at which the lanes change, and cut there.",
  ][axis];
}

/** The reader's model against the search's. */
export function Contest() {
  const mine = attempt();
  const { answer: contest } = useLatest(SEED, (seed) => ask((lab) => lab.contest(SCALE, seed)));
  const { answer: bills, current } = useLatest(mine, (model) => ask((lab) => lab.price(SCALE, SEED, model)));
  if (!contest || !bills) return <Waiting />;
  const { cost, shape, partitions } = contest.search;
  const behind = bills.model.cost - cost;
  const verdict =
    behind < -1e-6
      ? `You beat the search by ${nats(behind)}!`
      : behind < 1e-6
        ? `You match the search, with ${shapeInWords(shape)}. Try any move from here, and watch the total.`
        : behind <= CLOSE
          ? `You are only ${nats(behind)} behind. Can you close the gap?`
          : `You are ${nats(behind)} behind. ${hint([mine.source_clusters.length, mine.target_clusters.length, mine.time_cuts.length + 1], shape)}`;
  return (
    <>
      <div class="pair lopsided" aria-busy={!current}>
        <Board rows={contest.rows} />
        <BillFigure name="own-bill" title="Your bill" bills={bills} />
      </div>
      <Exercise
        task={`The search gets these events down to ${nats(cost)}. Come within ${CLOSE} nats of it, or beat it.`}
        solved={behind <= CLOSE}
        feedback={verdict}
      >
        <div class="answers">
          <button class="primary" disabled={cuts.value.length >= MOST_CUTS} onClick={addCut}>
            Add a cut
          </button>
          <button disabled={cuts.value.length === 0} onClick={() => (cuts.value = cuts.value.slice(0, -1))}>
            Remove a cut
          </button>
          <button onClick={() => adopt({ source_clusters: [NODES[0]], target_clusters: [NODES[1]], time_cuts: [] })}>
            Start again
          </button>
          <button onClick={() => adopt(partitions)}>Show the search’s model</button>
        </div>
        {cuts.value.length > 0 && (
          <div class="dials">
            {cuts.value.map((rank, at) => {
              const setting = {
                get value() {
                  return rank;
                },
                set value(to) {
                  moveCut(at, to);
                },
              };
              return <Dial key={at} label={`Cut ${at + 1}, before event`} setting={setting} min={2} max={EVENTS} />;
            })}
          </div>
        )}
      </Exercise>
    </>
  );
}
