import type { Sample } from "../../wasm/blocktide";
import { timeColumns } from "../../words/reading";

function purpose(summary: Sample, name: string) {
  const { source, target, count } = summary.columns;
  if (name === source) return "Source";
  if (name === target) return "Target";
  if (name === count) return "Count";
  return timeColumns(summary).includes(name) ? "Time" : undefined;
}

/** The table's first rows, with the columns in use marked. */
export function Preview({ summary }: { summary: Sample }) {
  const uses = summary.header.map((name) => purpose(summary, name));
  return (
    <div class="preview" role="region" aria-label="The first rows" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {summary.header.map((name, at) => (
              <th key={at} scope="col" class={uses[at] && "used"}>
                {uses[at] && <small>{uses[at]}</small>} {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {summary.preview.map((row, line) => (
            <tr key={line}>
              {row.map((cell, at) => (
                <td key={at} class={uses[at] && "used"}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
