import { downloadPlacing, place, placing } from "../../state/groups/placing";
import type { Assignments, GroupsFrame, Summary } from "../../wasm/blocktide";
import { filePicker } from "../../widgets/filePicker";
import { nouns } from "../../words/nouns";
import { counted, percent, whole } from "../../words/numbers";

const MOST_ROWS = 8;

const pickLaterFile = filePicker((files) => void place(files));

interface Props {
  /** The full model. */
  frame: GroupsFrame;
  summary: Summary;
}

function Placed({ name, assignments, frame, summary }: Props & { name: string; assignments: Assignments }) {
  const rows = (frame.is_shared ? (["sources"] as const) : (["sources", "targets"] as const))
    .flatMap((axis, end) => assignments[axis].map((node) => ({ ...node, axis, noun: nouns(summary)[end]! })))
    .sort((a, b) => b.events - a.events);
  if (rows.length === 0) return <p class="outcome">Everyone in {name} already has a group.</p>;
  const placed = rows.filter(({ cluster }) => typeof cluster === "number").length;
  return (
    <>
      <p class="outcome">
        {whole(placed)} of {counted(rows.length, "newcomer")} in {name} placed.
        {rows.length > MOST_ROWS && ` These are the ${MOST_ROWS} busiest.`}
      </p>
      <table>
        <thead>
          <tr>
            <th scope="col">Newcomer</th>
            <th scope="col">Joins</th>
            <th scope="col">Probability</th>
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, MOST_ROWS).map(({ name: node, axis, noun, cluster, probability, events }) => (
            <tr key={`${axis} ${node}`}>
              <th scope="row" title={`${node}: ${counted(events, "event")} with partners that have a group`}>
                <bdi>{node}</bdi> {!frame.is_shared && <span class="note">{noun}</span>}
              </th>
              <td>{typeof cluster === "number" ? <bdi>{frame[axis].names[cluster]}</bdi> : "No known partner"}</td>
              <td>{typeof cluster === "number" && percent(probability)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <button onClick={downloadPlacing}>Save the placements as JSON</button>
    </>
  );
}

export function Placing(props: Props) {
  const { name, assignments, failure } = placing.value ?? {};
  return (
    <figure class="placing">
      <figcaption>
        <h3>Newcomers</h3>
        <span class="note">Each new name joins its likeliest group of the full model.</span>
      </figcaption>
      <button onClick={pickLaterFile}>Place new nodes from a later file</button>
      {name !== undefined &&
        (assignments ? (
          <Placed name={name} assignments={assignments} {...props} />
        ) : failure ? (
          <div class="problem">
            <p role="alert">{failure}</p>
          </div>
        ) : (
          <p class="note">Reading {name}…</p>
        ))}
    </figure>
  );
}
