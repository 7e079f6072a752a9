import { extent, maxIndex, range } from "d3-array";
import { useMemo } from "preact/hooks";
import { palette } from "../../../figure/colours";
import { Figure } from "../../../figure/Figure";
import { useLatest } from "../../../state/latest";
import { Switch } from "../../../widgets/Switch";
import { counted, signedWhole } from "../../../words/numbers";
import { Adjacency, sortedBy } from "../../figures/Adjacency";
import { curves } from "../../figures/curves";
import { ask } from "../../lab/ask";
import { communities } from "../../lab/recipes";
import { Exercise } from "../../parts/Exercise";
import { wholeSetting } from "../../settings";

const MYSTERY = { sizes: [24, 20, 18, 16, 12], chances: communities(5, 0.55, 0.06), noise: 0, seed: 1 };
const COUNTS = range(1, 9);

const tried = wholeSetting("groups", 2, 1, COUNTS.length);
/** 0 until there is one. */
const answered = wholeSetting("answer", 0, 0, COUNTS.length);

/** Fits with each number of groups, and the exercise of choosing among them. */
export function HowMany() {
  const { answer } = useLatest(COUNTS, (counts) =>
    ask(async (core) => {
      const fits = await core.sweep(MYSTERY, counts);
      return { fits, shuffled: await core.shuffled(fits[0]!.drawn.graph.actors, 1) };
    }),
  );
  const scores = answer?.fits.map(({ score }) => score) ?? [];
  const chart = useMemo(() => {
    const points = (measure: "evidence" | "bic", name: string) =>
      scores.map((score) => ({
        x: score.roles,
        y: score[measure],
        lines: [counted(score.roles, "group"), `${name} ${signedWhole(score[measure])}`],
        chosen: score.roles === tried.value,
        choose: () => (tried.value = score.roles),
      }));
    const all = scores.flatMap(({ evidence, bic }) => [evidence, bic]);
    return curves({
      curves: [
        { points: points("evidence", "Score"), colour: "muted" },
        { points: points("bic", "BIC"), colour: "accent" },
      ],
      x: { title: "Groups", domain: [1, COUNTS.length], format: String },
      y: { domain: extent(all) as [number, number], format: signedWhole },
    });
  }, [answer, tried.value]);
  if (!answer) return <div class="awaited" />;

  const { drawn, grouping, score } = answer.fits[tried.value - 1]!;
  const [best, given] = [scores[maxIndex(scores, ({ bic }) => bic)]!, scores[answered.value - 1]];
  const { muted, accent } = palette.value;
  const options = COUNTS.map((count) => [count, String(count)] as const);
  return (
    <>
      <div class="pair">
        <Adjacency
          name="sweep-matrix"
          title={`Sorted into ${counted(tried.value, "group")}`}
          note={`Score ${signedWhole(score.evidence)}, BIC ${signedWhole(score.bic)}.`}
          graph={drawn.graph}
          order={sortedBy(grouping.groups, answer.shuffled)}
          blocks={grouping.groups}
          colours={grouping.groups}
        />
        <Figure
          name="sweep"
          title="What each number of groups earns"
          note="Choose a dot to see its fit."
          chart={chart}
          table={() => ({
            columns: ["Groups", "Score", "BIC"],
            rows: scores.map(({ roles, evidence, bic }) => [roles, evidence, bic]),
          })}
          legend={[
            {
              swatches: [
                [muted, "Score"],
                [accent, "BIC: the score less its price"],
              ],
            },
          ]}
          height="min(22rem, 80vw)"
        />
      </div>
      <Exercise
        task="How many groups was this network drawn with?"
        solved={given === best}
        feedback={
          given &&
          (given === best
            ? `BIC peaks at ${best.roles}, and the network was drawn with ${MYSTERY.sizes.length}. The score alone would have led you on to more.`
            : given.roles < best.roles
              ? `Too few. With ${given.roles}, a block on the diagonal still hides smaller ones, and one more group pays for itself.`
              : `Too many. Going to ${given.roles} adds only ${signedWhole(given.evidence - scores[given.roles - 2]!.evidence)} to the score, which is less than it costs.`)
        }
      >
        <Switch
          label="Number of groups"
          value={answered.value}
          options={options}
          onChange={(count) => (tried.value = answered.value = count)}
        />
      </Exercise>
    </>
  );
}
