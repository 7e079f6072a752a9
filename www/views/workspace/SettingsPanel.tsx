import { range } from "d3-array";
import type { FitSettings } from "../../engine/protocol";
import { changeSettings, drawSeed } from "../../state/fitting";
import { lens, settings } from "../../state/store";
import type { Clock } from "../../wasm/blocktide";
import { Choice } from "../../widgets/Choice";
import { CRITERION_OPTIONS } from "../../words/criterion";

type Options<Name extends keyof FitSettings> = [FitSettings[Name], string][];

const EFFORTS: Options<"effort"> = [
  ["quick", "Quick"],
  ["normal", "Normal"],
  ["thorough", "Thorough"],
];
const ROLES: Options<"roles"> = [["auto", "Automatic"], ...range(1, 25).map((k): [number, string] => [k, String(k)])];
const MODELS: Options<"model"> = [
  ["auto", "Automatic"],
  ["robust", "Robust: tested changes"],
  ["persistent", "Actors keep their character"],
  ["dmmsb", "Dynamic (dMMSB)"],
  ["lnmmsb", "Each snapshot alone (logistic normal)"],
  ["mmsb", "Each snapshot alone (Dirichlet)"],
  ["sbm", "One role each (block model)"],
];
const HUBS: Options<"hubs"> = [
  ["auto", "Automatic"],
  ["yes", "Yes"],
  ["no", "No"],
];
const RELATIONS: Options<"evolving"> = [
  [false, "Stay the same"],
  [true, "Change over time"],
];
const CALENDAR: Options<"step"> = [
  ["hour", "An hour"],
  ["day", "A day"],
  ["week", "A week"],
  ["month", "A month"],
  ["quarter", "A quarter"],
  ["year", "A year"],
];

function StepFields({ clock }: { clock: Clock }) {
  const { step } = settings.value;
  const length = typeof step === "number" ? step : undefined;
  const units =
    clock.kind === "number"
      ? []
      : CALENDAR.slice(0, clock.kind === "folded" || clock.kind === "time_of_day" ? 2 : undefined);
  const options: Options<"step"> = [["auto", "Automatic"], ...units, ["changes", "The periods of Groups"]];
  if (clock.kind === "number") options.push([length ?? 1, "A fixed length"]);
  return (
    <>
      <Choice label="Each snapshot" value={step} options={options} onChange={(to) => changeSettings({ step: to })} />
      {length !== undefined && (
        <label class="field">
          Length
          <input
            type="number"
            required
            min={0}
            step="any"
            value={length}
            onChange={({ currentTarget: input }) =>
              input.reportValidity() && changeSettings({ step: input.valueAsNumber })
            }
          />
        </label>
      )}
    </>
  );
}

const isDynamic = (model: FitSettings["model"]) => ["auto", "persistent", "dmmsb"].includes(model);
const hasHubsOption = (model: FitSettings["model"]) => model !== "sbm" && model !== "robust";

/** A setting that the new model lacks is no longer shown, and so must not stay on. */
function changeModel(model: FitSettings["model"]) {
  const { hubs, evolving } = settings.value;
  changeSettings({ model, hubs: hasHubsOption(model) ? hubs : "auto", evolving: evolving && isDynamic(model) });
}

function ModelFields() {
  const { model, hubs, evolving } = settings.value;
  return (
    <>
      <Choice label="Model" value={model} options={MODELS} onChange={changeModel} />
      {hasHubsOption(model) && (
        <Choice
          label="Allow for hubs"
          hint="Degree correction: each actor has an activity of their own, so that being busy is not a role."
          value={hubs}
          options={HUBS}
          onChange={(to) => changeSettings({ hubs: to })}
        />
      )}
      {isDynamic(model) && (
        <Choice
          label="Relations of roles"
          hint="Whether the compatibility matrix evolves, by a state space model."
          value={evolving}
          options={RELATIONS}
          onChange={(to) => changeSettings({ evolving: to })}
        />
      )}
    </>
  );
}

export function SettingsPanel({ clock }: { clock: Clock }) {
  const { seed, effort, criterion, roles, step } = settings.value;
  return (
    <div class="fields settings" id="settings">
      {lens.value === "roles" && (
        <>
          <Choice
            label="Number of roles"
            value={roles}
            options={ROLES}
            onChange={(to) => changeSettings({ roles: to })}
          />
          {clock.kind !== "none" && <StepFields clock={clock} />}
          <ModelFields />
        </>
      )}
      {(lens.value === "groups" || step === "changes") && (
        <Choice
          label="Criterion"
          hint="Automatic uses MODL if the events are as independent as it assumes, and the robust criterion otherwise."
          value={criterion}
          options={CRITERION_OPTIONS}
          onChange={(to) => changeSettings({ criterion: to })}
        />
      )}
      <Choice label="Effort" value={effort} options={EFFORTS} onChange={(to) => changeSettings({ effort: to })} />
      <label class="field">
        Seed
        <input
          type="number"
          required
          min={0}
          max={2 ** 32 - 1}
          value={seed}
          onChange={({ currentTarget: input }) =>
            input.reportValidity() && changeSettings({ seed: input.valueAsNumber })
          }
        />
      </label>
      <button onClick={drawSeed}>New seed</button>
    </div>
  );
}
