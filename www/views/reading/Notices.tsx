import { reread } from "../../state/opening";
import { loading } from "../../state/store";
import type { Data } from "../../state/store";
import { notices } from "../../words/notices";

/** What deserves a second look, each with its remedy or the way back from it. */
export function Notices({ data }: { data: Data }) {
  const all = notices(data.summary, data.input.options);
  // A simulator's self-links and repeats are as it meant them.
  if (all.length === 0 || data.input.truth) return null;
  return (
    <ul class="notices">
      {all.map(({ about, text, action, changes }) => (
        <li key={about}>
          {text}{" "}
          <button class="quiet" disabled={loading.value !== undefined} onClick={() => reread(changes)}>
            {action}
          </button>
        </li>
      ))}
    </ul>
  );
}
