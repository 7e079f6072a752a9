import { setNodeDetails } from "../../state/opening";
import type { Data } from "../../state/store";
import { filePicker } from "../../widgets/filePicker";
import { counted, whole } from "../../words/numbers";
import { someOf } from "../../words/reading";

export const pickNodeDetails = filePicker(setNodeDetails);

/** Takes a second table about the names, and says how well it matched. */
export function NodeDetails({ data: { summary, input } }: { data: Data }) {
  const { join, details, nodes } = summary;
  const added = input.details?.map(({ name }) => name).join(", ");
  return (
    <section class="node-details">
      <h3>
        {join ? `Details found for ${whole(join.matched)} of ${counted(nodes, "name")}` : "Details about the names"}
      </h3>
      <p class="note">
        {details.length > 0
          ? `Known: ${details.join(", ")}.`
          : "A second table, with one row for each id, can give labels, classes or places."}
      </p>
      {join && join.missing > 0 && (
        <p class="note">
          No details for {counted(join.missing, "name")}: {someOf(join.missing_ids, join.missing)}.
        </p>
      )}
      {join && join.unused > 0 && (
        <p class="note">
          {counted(join.unused, "id")} in no event: {someOf(join.unused_ids, join.unused)}.
        </p>
      )}
      <button onClick={pickNodeDetails}>{added ? "Choose another table of details" : "Add a table of details"}</button>
      {added && (
        <button class="quiet" onClick={() => setNodeDetails([])}>
          Remove {added}
        </button>
      )}
    </section>
  );
}
