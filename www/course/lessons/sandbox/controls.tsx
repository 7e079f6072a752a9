// The controls that both simulators have.
import { ranged, seedSetting } from "../../settings";

export const seed = seedSetting();
export const hubs = ranged("hubs", 0, 0, 1, 0.1);

export function Seed() {
  const { setting, next } = seed;
  return (
    <div class="answers">
      <label class="field">
        Seed
        <input
          type="number"
          min={0}
          max={99_999}
          value={setting.value}
          onChange={({ currentTarget }) => {
            if (currentTarget.value && currentTarget.reportValidity()) setting.value = currentTarget.valueAsNumber;
          }}
        />
      </label>
      <button onClick={next}>Draw again</button>
    </div>
  );
}
