import { isShared, setSide, side } from "../../state/groups/view";
import type { Summary } from "../../wasm/blocktide";
import { Switch } from "../../widgets/Switch";
import { nouns } from "../../words/nouns";
import { capital } from "../../words/numbers";

export function SideSwitch({ summary }: { summary: Summary }) {
  if (summary.direction === "undirected") return null;
  const options = ([0, 1] as const).map((axis) => [axis, `${capital(nouns(summary)[axis])}s`] as const);
  return (
    <Switch
      label={isShared.value ? "Groups as" : "Groups of"}
      value={side.value}
      options={options}
      onChange={setSide}
    />
  );
}
