import { range } from "d3-array";
import { useMemo } from "preact/hooks";
import { Figure } from "../../../figure/Figure";
import { useLatest } from "../../../state/latest";
import type { BlockRecipe } from "../../../wasm/blocktide";
import { percent } from "../../../words/numbers";
import { curves } from "../../figures/curves";
import { ask } from "../../lab/ask";

export const NOISE_STEP = 5;
const LEVELS = range(0, 101, NOISE_STEP).map((level) => level / 100);

/** Recovery at each level of noise. `noise` is in per cent. */
export function NoiseCurve({ recipe, noise }: { recipe: BlockRecipe; noise: { value: number } }) {
  const { answer: levels = [] } = useLatest(recipe, (question) => ask((core) => core.underNoise(question, LEVELS)));
  const limit = levels.find(({ signal }) => signal < 1);
  const chart = useMemo(() => {
    const points = levels.map(({ noise: x, correct: y }, at) => ({
      x,
      y,
      lines: [`${percent(x)} noise`, `${percent(y)} in the right group`],
      chosen: at * NOISE_STEP === noise.value,
      choose: () => (noise.value = at * NOISE_STEP),
    }));
    return curves({
      curves: [{ points, colour: "accent" }],
      x: { title: "Noise", domain: [0, 1], format: percent },
      y: { domain: [0, 1], format: percent },
      rules: [
        { y: 1 / recipe.sizes.length, text: "guessing" },
        ...(limit ? [{ x: limit.noise, text: "signal falls below 1" }] : []),
      ],
    });
  }, [levels, noise.value]);
  const table = () => ({
    columns: ["Noise", "Correct", "Signal", "Links"],
    rows: levels.map((level) => [level.noise, level.correct, level.signal, level.links]),
  });
  return (
    <Figure
      name="noise-curve"
      title="Actors in the right group"
      note={levels.length > 0 ? "Each dot is a fit of its own." : "Fitting at every level of noise…"}
      chart={chart}
      table={table}
      height="min(24rem, 70vw)"
    />
  );
}
