import { saveSkipped } from "../../state/exports";
import type { Summary } from "../../wasm/blocktide";
import { counted, whole } from "../../words/numbers";
import { someOf } from "../../words/reading";

/** Accounts for every row, and for every sheet or zipped file. */
export function RowAccount({ summary }: { summary: Summary }) {
  const { rows, kept, skipped, skipped_lines, skipped_kept, tables, ignored } = summary;
  return (
    <section class="row-account">
      <h3>
        {counted(rows, "row")} read = {whole(kept)} kept + {whole(rows - kept)} skipped
      </h3>
      {Object.entries(skipped).map(([reason, count]) => (
        <p key={reason} class="note">
          {counted(count, "row")} skipped: {reason} ({count === 1 ? "line" : "lines"}{" "}
          {someOf(skipped_lines[reason] ?? [], count)}).
        </p>
      ))}
      {tables.length + ignored.length > 1 && (
        <p class="note">Read from: {someOf(tables.slice(0, 10), tables.length)}.</p>
      )}
      {ignored.length > 0 && <p class="note">Not used: {ignored.join(", ")}.</p>}
      {rows > kept && tables.length > 1 && <p class="note">The download says which file each line is in.</p>}
      {rows > kept && (
        <button onClick={() => void saveSkipped()}>
          Download the {skipped_kept < rows - kept && `first ${whole(skipped_kept)} `}skipped rows
        </button>
      )}
    </section>
  );
}
