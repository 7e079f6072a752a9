import type { Data } from "../../state/store";
import { NodeDetails } from "./NodeDetails";
import { Preview } from "./Preview";
import { ReadingChoices } from "./ReadingChoices";
import { RowAccount } from "./RowAccount";

/** The first rows, the choices of how to read them, and what became of every row. */
export function ReadingDetails({ data }: { data: Data }) {
  return (
    <>
      <Preview summary={data.summary} />
      <ReadingChoices data={data} />
      <div class="accounts">
        <RowAccount summary={data.summary} />
        <NodeDetails data={data} />
      </div>
    </>
  );
}
