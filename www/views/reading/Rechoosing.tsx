import { useState } from "preact/hooks";
import { answer } from "../../state/opening";
import type { Input } from "../../state/store";
import type { Sample } from "../../wasm/blocktide";
import { Choice } from "../../widgets/Choice";
import { Preview } from "./Preview";

const PURPOSES = [
  ["source", "Source"],
  ["target", "Target"],
  ["time", "Time"],
  ["count", "Count"],
] as const;

/** Offers other columns of a table in which the guessed ones gave no events. */
export function Rechoosing({ sample, input }: { sample: Sample; input: Input }) {
  const [columns, setColumns] = useState(sample.columns);
  const names = sample.header.map((name): [string, string] => [name, name]);
  return (
    <section class="strip rechoosing">
      <h2>Choose the columns of {input.name}</h2>
      <Preview summary={{ ...sample, columns }} />
      <div class="fields">
        {PURPOSES.map(([purpose, label], at) => (
          <Choice
            key={purpose}
            label={label}
            value={columns[purpose] ?? ""}
            options={at < 2 ? names : [["", "None"], ...names]}
            onChange={(name) => setColumns({ ...columns, [purpose]: name })}
          />
        ))}
        <button
          class="primary"
          onClick={() =>
            answer({
              ...columns,
              weight: columns.weight ?? undefined,
              time: columns.time ?? "",
              count: columns.count ?? "",
            })
          }
        >
          Read with these
        </button>
      </div>
    </section>
  );
}
