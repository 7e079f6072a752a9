import { useState } from "preact/hooks";
import { loading } from "../../state/store";
import type { Data } from "../../state/store";
import { lazy } from "../../widgets/onDemand";
import { describeReading } from "../../words/sentences";

const ReadingDetails = lazy(async () => (await import("./ReadingDetails")).ReadingDetails);

/** Says what was read, and opens a preview with the choices of how to read it. */
export function ReadingStrip({ data }: { data: Data }) {
  const [opened, setOpened] = useState(false);
  return (
    <details class="strip" aria-busy={loading.value !== undefined} onToggle={() => setOpened(true)}>
      <summary>
        <strong>{data.input.name}</strong> <span>{describeReading(data)}</span> <u>Columns and rows</u>
      </summary>
      {opened && <ReadingDetails data={data} />}
    </details>
  );
}
