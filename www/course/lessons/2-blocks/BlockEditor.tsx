import { range } from "d3-array";
import { hue, inkOn, palette, shade } from "../../../figure/colours";
import { percent } from "../../../words/numbers";
import { groupName } from "../../lab/recipes";

export const MOST_CHANCE = 0.6;

/** A slider in each cell of a symmetric block matrix, which is held row by row. */
export function BlockEditor({ setting }: { setting: { value: number[] } }) {
  const chances = setting.value;
  const groups = range(Math.sqrt(chances.length));
  const heading = (group: number) => (
    <span class="key">
      <span class="swatch" style={{ background: hue(group) }} />
      {groupName(group)}
    </span>
  );
  function cell(k: number, l: number) {
    const [at, mirror] = [k * groups.length + l, l * groups.length + k];
    const background = shade(palette.value, chances[at]! / MOST_CHANCE);
    return (
      <div key={l} class="cell" style={{ background, color: inkOn(background) }}>
        <span aria-hidden="true">{percent(chances[at]!)}</span>
        <input
          type="range"
          min={0}
          max={MOST_CHANCE}
          step={0.01}
          value={chances[at]}
          aria-label={`Chance of a link between ${groupName(k)} and ${groupName(l)}`}
          aria-valuetext={percent(chances[at]!)}
          onInput={({ currentTarget: { valueAsNumber } }) =>
            (setting.value = chances.map((old, each) => (each === at || each === mirror ? valueAsNumber : old)))
          }
        />
      </div>
    );
  }
  return (
    <div class="block-editor" role="group" aria-label="The block matrix">
      <span />
      {groups.map(heading)}
      {groups.map((k) => [heading(k), groups.map((l) => cell(k, l))])}
    </div>
  );
}
