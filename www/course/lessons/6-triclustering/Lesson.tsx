import { extent, range } from "d3-array";
import { useMemo } from "preact/hooks";
import { palette } from "../../../figure/colours";
import { useLatest } from "../../../state/latest";
import { whole } from "../../../words/numbers";
import { Slices } from "../../figures/Slices";
import { StepFigure } from "../../figures/StepFigure";
import { ask } from "../../lab/ask";
import { picture } from "../../lab/picture";
import { Dial } from "../../parts/Dial";
import { Formula } from "../../parts/Formula";
import { Player } from "../../parts/Player";
import { Predict } from "../../parts/Predict";
import { Waiting } from "../../parts/Waiting";
import { ranged, seedSetting } from "../../settings";
import { nats } from "../../words";
import { EVENTS } from "./attempt";
import { BillFigure } from "./BillFigure";
import { Contest } from "./Contest";
import type { scaling } from "./experiments";

type Draws = Awaited<ReturnType<typeof scaling>>;

const scale = ranged("scale", 1, 1, 8);
const seed = seedSetting();

function Example({ draw: { rows, truth } }: { draw: Draws[number] }) {
  const edges = [1, ...truth.time_cuts, rows.length + 1];
  return (
    <div class="wide">
      <Slices
        name="example"
        title={`${rows.length} events, drawn from the model`}
        note="Each ruled block is a cell. Draw again: the events move, but no cell’s total does."
        picture={useMemo(() => picture(rows, truth, (at) => `Events ${edges[at]} to ${edges[at + 1]! - 1}`), [rows])}
        controls={<button onClick={seed.next}>Draw again</button>}
      />
    </div>
  );
}

function Scaling({ draws }: { draws: Draws }) {
  const savings = draws.map(({ model, oneCell }) => oneCell.cost - model.cost);
  const at = scale.setting.value - 1;
  return (
    <>
      <div class="dials">
        <Player setting={scale.setting} first={scale.min} last={scale.max} />
        <Dial label="Multiply every count by" {...scale} />
      </div>
      <div class="pair">
        <BillFigure
          name="bill"
          title={`The true model’s bill for ${draws[at]!.rows.length} events`}
          bills={draws[at]!}
        />
        <StepFigure
          name="saving"
          title={
            savings[at]! > 0 ? `The structure saves ${nats(savings[at]!)}` : `One cell is ${nats(savings[at]!)} cheaper`
          }
          note="Above zero, the structure pays for itself."
          axis="Events"
          steps={draws.map(({ rows }) => whole(rows.length))}
          series={[{ name: "Nats saved", colour: palette.value.accent, values: savings.slice(0, at + 1) }]}
          domain={extent(savings) as [number, number]}
          format={whole}
          cursor={at}
          choose={(step) => (scale.setting.value = step + 1)}
        />
      </div>
      <p>
        Read the bill from the top. The first three lines describe the model. Then you pay to say which cell each event
        is in, and that is your investment: once the cell is known, the event’s nodes and its moment are cheaper to
        name.
      </p>
      <p>
        Now keep the proportions and multiply the counts. The price of the model grows slowly, like a logarithm, while
        the saving on the events grows in step with their number. Of these sizes, the first at which the structure pays
        is <strong>{draws[savings.findIndex((saving) => saving > 0)]!.rows.length} events</strong>. Nobody chose a
        threshold or a number of groups: the bill decides.
      </p>
    </>
  );
}

export function Lesson() {
  const { answer: draws } = useLatest(seed.setting.value, (asked) =>
    ask((lab) => lab.scaling(range(scale.min, scale.max + 1), asked)),
  );
  return (
    <>
      <p>
        Forget snapshots. Keep the raw events, each a source, a target and a time, and cut all three at once: sources
        into groups, targets into groups, time into intervals. That is a <em>triclustering</em>. It says how many events
        each cell of that grid has and how many each node has, and leaves the rest to chance.
      </p>
      <p>
        Here is the example from the slides of Rossi, Guigourès and Boullé: sources 1 to 6 in three groups, targets a to
        h in two, and three intervals.
      </p>
      {draws ? <Example draw={draws[0]!} /> : <Waiting>Drawing…</Waiting>}

      <h2>A model has a price</h2>
      <p>
        Which grid is best? Suppose that you must send these events to a friend, and pay by the length of the message.
        First you describe a grid, then the events with its help. A fine grid is dear to describe, but it leaves less to
        say about each event. The best grid makes the <em>whole</em> message shortest. Length is counted in nats: naming
        one of n equally likely things costs ln n.
      </p>
      <Predict
        question="For these 50 events, which is cheaper: the very model that drew them, or one cell with no structure at all?"
        answers={[
          { text: "The true model", feedback: "It does shorten the events, but by less than it costs to describe." },
          { text: "One cell", right: true, feedback: "So few events cannot pay for so much structure, true as it is." },
        ]}
      >
        {draws && <Scaling draws={draws} />}
      </Predict>
      <Formula
        title="The bill, line by line"
        tex={[
          String.raw`\text{Groups: } \ln|S| + \ln|D| + \ln m + \ln B(|S|, k_S) + \ln B(|D|, k_D)`,
          String.raw`\text{Cell counts: } \ln\binom{m + k_S k_D k_T - 1}{k_S k_D k_T - 1}`,
          String.raw`\text{Node counts: } \sum_i \ln\binom{\mu_{i\cdot\cdot} + n_i - 1}{n_i - 1} + \sum_j \ln\binom{\mu_{\cdot j\cdot} + n_j - 1}{n_j - 1}`,
          String.raw`\text{Which cell: } \ln m! - \sum_{ijl} \ln \mu_{ijl}!`,
          String.raw`\text{Which nodes: } \sum_i \ln \mu_{i\cdot\cdot}! - \sum_s \ln \delta_s! + \sum_j \ln \mu_{\cdot j\cdot}! - \sum_d \ln \delta_d!`,
          String.raw`\text{Which moment: } \sum_l \ln \mu_{\cdot\cdot l}!`,
        ]}
      >
        <p>
          This is the MODL criterion. There are m events, from sources S to targets D, and k groups or intervals on each
          axis. μ counts a cell’s events, a dot sums over an index, δ is a node’s count and n is a group’s size. B(n, k)
          counts the ways to split n things into at most k groups.
        </p>
      </Formula>

      <h2>Beat the search</h2>
      <p>
        Your turn. Below are {EVENTS} events from the same model, and you start with one cell. A split on one axis alone
        explains nothing, since structure is how one axis depends on another. Cut time first, then split the nodes, and
        watch the total fall.
      </p>
      <Contest />
      <p>
        The search does what you just did, and faster. It splits groups, moves nodes, slides cuts and merges again, and
        keeps whatever lowers the bill. It cannot try every grid, so it promises a good one and not the best.
      </p>
    </>
  );
}
