import { range } from "d3-array";
import { useState } from "preact/hooks";
import { useLatest } from "../../../state/latest";
import { counted, whole } from "../../../words/numbers";
import { Adjacency, sortedBy } from "../../figures/Adjacency";
import { Web } from "../../figures/Web";
import { ask } from "../../lab/ask";
import { communities } from "../../lab/recipes";
import { Exercise } from "../../parts/Exercise";
import { Formula } from "../../parts/Formula";
import { Predict } from "../../parts/Predict";
import { lessonSetting, wholeSetting } from "../../settings";

const SHAPES = {
  communities: { sizes: [18, 15, 12], chances: communities(3, 0.55, 0.05), noise: 0, seed: 1 },
  sides: { sizes: [25, 20], chances: communities(2, 0.01, 0.35), noise: 0, seed: 1 },
  hubs: { sizes: [6, 39], chances: [0.9, 0.55, 0.55, 0.03], noise: 0, seed: 1 },
};
const CLUBS = { sizes: [6, 6], chances: communities(2, 0.8, 0.08), noise: 0, seed: 1 };
const NAMES = "Ada Kit Eli Ida Gus Cy Bo Jo Fay Lev Dev Hal".split(" ");
const ALPHABETICAL = range(NAMES.length).sort((a, b) => (NAMES[a]! < NAMES[b]! ? -1 : 1));

const controlsOf = (shape: keyof typeof SHAPES) => ({
  shape,
  shuffle: wholeSetting(`${shape}Shuffle`, 1, 0),
  sorted: lessonSetting<boolean>(`${shape}Sorted`, false),
});
const [first, second, third] = [controlsOf("communities"), controlsOf("sides"), controlsOf("hubs")];
const seating = lessonSetting(
  "seating",
  ALPHABETICAL,
  (order) => order.length === NAMES.length && ALPHABETICAL.every((actor) => order.includes(actor)),
);

function Sorter({ shape, shuffle, sorted }: typeof first) {
  const { answer: found } = useLatest(shape, () => ask((core) => core.recover(SHAPES[shape])));
  const { answer: order } = useLatest(found && ([found.drawn.graph.actors, shuffle.value] as const), (question) =>
    ask((core) => core.shuffled(...question)),
  );
  if (!found || !order) return <div class="awaited" />;
  const [{ graph }, blocks] = [found.drawn, sorted.value ? found.grouping.groups : undefined];
  return (
    <div class={`pair sorter-${shape}`}>
      <Web
        name={`${shape}-web`}
        title="Dots and lines"
        note={`${counted(graph.actors, "actor")} and ${counted(graph.links.length, "link")}.`}
        graph={graph}
        membership={blocks && found.grouping.membership}
      />
      <div class="stack">
        <Adjacency
          name={`${shape}-matrix`}
          title="The same network as a matrix"
          note={blocks ? "Sorted by the groups that the engine found." : "In a random order."}
          graph={graph}
          order={blocks ? sortedBy(blocks, order) : order}
          blocks={blocks}
          colours={blocks}
        />
        <div class="answers">
          <button onClick={() => ((sorted.value = false), shuffle.value++)}>Shuffle</button>
          <button class="primary" onClick={() => (sorted.value = true)}>
            Sort
          </button>
        </div>
      </div>
    </div>
  );
}

function Clubs() {
  const [held, setHeld] = useState<number>();
  const order = seating.value;
  const halves = NAMES.map((_, actor) => Number(order.indexOf(actor) >= NAMES.length / 2));
  const { answer, current } = useLatest(halves, (question) =>
    ask(async (core) => {
      const { drawn, grouping } = await core.recover(CLUBS);
      const [yours, least] = await Promise.all(
        [question, grouping.groups].map((groups) => core.crossing(drawn.graph, groups)),
      );
      return { graph: drawn.graph, yours: yours!, least: least! };
    }),
  );
  function choose(actor: number) {
    if (held !== undefined) seating.value = order.map((each) => (each === held ? actor : each === actor ? held : each));
    setHeld(held === undefined ? actor : undefined);
  }
  const solved = current && answer !== undefined && answer.yours <= answer.least;
  return (
    <Exercise
      task="These twelve people belong to two clubs of six. Swap them until each club has its own half of the matrix. Choose one row, then another."
      solved={solved}
      feedback={
        answer &&
        (solved
          ? `With ${counted(answer.yours, "link")} between the halves, you have matched the engine.`
          : `${whole(answer.yours)} links run between the halves, and the engine gets that down to ${answer.least}. Look for someone whose links are mostly across the orange line.`)
      }
    >
      {answer && (
        <Adjacency
          name="clubs"
          title="Two clubs"
          note={held === undefined ? "Choose someone to move." : `Now choose who swaps with ${NAMES[held]}.`}
          graph={answer.graph}
          order={order}
          blocks={halves}
          names={NAMES}
          chosen={held}
          onChoose={choose}
          height="min(24rem, 80vw)"
        />
      )}
    </Exercise>
  );
}

export function Lesson() {
  return (
    <>
      <p>
        A network is a list of who is linked with whom. You can draw it as dots and lines. Or you can give each{" "}
        <em>actor</em> a row and a column, and ink a cell wherever two are linked. That is its <em>matrix</em>.
      </p>
      <p>
        The matrix below looks like static, but only because its rows came in no particular order. Press{" "}
        <strong>Sort</strong>, then <strong>Shuffle</strong>. No link is ever added or removed.
      </p>
      <Sorter {...first} />
      <p>
        Sorted, the ink gathers in squares along the diagonal. These are <em>communities</em>: groups whose members link
        mostly with each other. Each rectangle between the lines is a <em>block</em>, and finding the order that makes
        the blocks plain is what a block model does.
      </p>
      <Formula
        title="The matrix, and what sorting does to it"
        tex={[
          String.raw`Y_{ij} = 1 \text{ if } i \text{ and } j \text{ are linked, else } 0`,
          String.raw`Y^{\text{sorted}}_{ij} = Y_{\sigma(i)\,\sigma(j)}`,
        ]}
      >
        <p>One order σ moves the rows and the columns alike. These links have no direction, so Y is symmetric.</p>
      </Formula>

      <h2>Two sides</h2>
      <Predict
        question="At a market, buyers deal with sellers, and hardly ever with other buyers. Nor do sellers deal with sellers. Once the matrix is sorted, where is the ink?"
        answers={[
          {
            text: "In squares on the diagonal",
            feedback: "The diagonal holds the links within a group, and here there are almost none. Sort it and see.",
          },
          {
            text: "In blocks off the diagonal",
            right: true,
            feedback: "Rows of buyers meet columns of sellers away from the diagonal. Sort it and see.",
          },
          {
            text: "Everywhere, as there are no groups",
            feedback: "There are no communities, but there are groups. Sort it and see.",
          },
        ]}
      >
        <Sorter {...second} />
        <p>
          The dots and lines are a tangle, and the matrix could not be plainer. Buyers belong together although they are
          strangers. A group is a set of actors who <em>link in the same way</em>, whether or not they link with each
          other.
        </p>
      </Predict>

      <h2>Hubs</h2>
      <p>
        In a third shape, a few actors link far and wide, and the rest link mostly with those few, like large airports
        and small ones. You can spot the <em>hubs</em> even in the shuffled matrix, as stripes. Sorting gathers the
        stripes into an L.
      </p>
      <Sorter {...third} />

      <h2>Sort one by hand</h2>
      <Clubs />
      <p>
        Twelve people can be sorted by eye. For a thousand we need to say exactly what makes one grouping better than
        another, and that takes a model.
      </p>
    </>
  );
}
