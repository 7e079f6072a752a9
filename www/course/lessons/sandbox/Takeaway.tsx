import { simulation } from "../../../demos/demos";
import { saveFile } from "../../../state/save";
import type { Simulator } from "../../../wasm/blocktide";
import { explore } from "../../explore";
import { ask } from "../../lab/ask";

function command({ model, ...settings }: Simulator) {
  const options = Object.entries(settings)
    .filter(([, value]) => value !== undefined && value !== false)
    .map(([name, value]) => `--${name.replace("_", "-")}${value === true ? "" : ` ${value}`}`);
  return `blocktide simulate ${model} ${options.join(" ")} --truth key.json`;
}

/** The data on show, to keep or to explore. */
export function Takeaway({ simulator }: { simulator: Simulator }) {
  async function save(file: 0 | 1, ending: string) {
    const files = await ask((lab) => lab.files(simulator));
    saveFile(files && new Blob([files[file]]), ending, `${simulator.model}-homework`);
  }
  return (
    <>
      <h2>Take it with you</h2>
      <p>
        For homework, hand out the data and keep the key, which holds the truth. Keep this page’s link too, since it
        gives the answer away.
      </p>
      <div class="answers">
        <button class="primary" onClick={() => void save(0, "csv")}>
          Download the data
        </button>
        <button onClick={() => void save(1, "key.json")}>Download the answer key</button>
        <button onClick={() => void explore(simulation(simulator))}>Open in the explorer</button>
      </div>
      <details class="formula">
        <summary>The same files from the command line</summary>
        <code class="command">{command(simulator)}</code>
      </details>
    </>
  );
}
