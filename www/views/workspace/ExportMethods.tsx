import { useRef, useState } from "preact/hooks";
import { shown } from "../../state/groups/shown";
import { saveFile } from "../../state/save";
import { lens, runs, settings } from "../../state/store";
import type { Data } from "../../state/store";
import { Dialog } from "../../widgets/Dialog";
import { groupsMethods, rolesMethods } from "../../words/methods";

/** The methods paragraph of a fit that has ended, to read, copy or save. */
export function ExportMethods({ data, onClose }: { data: Data; onClose(): void }) {
  const paragraph = useRef<HTMLParagraphElement>(null);
  const [outcome, setOutcome] = useState("");
  const text =
    lens.value === "groups"
      ? groupsMethods(data, settings.value, runs.groups.value!, shown.value!)
      : rolesMethods(data, settings.value, runs.roles.value!);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome("Copied.");
    } catch {
      getSelection()?.selectAllChildren(paragraph.current!);
      setOutcome("The browser would not copy it. It is selected, for you to copy.");
    }
  }

  return (
    <Dialog name="methods" title="Methods" onClose={onClose}>
      <p ref={paragraph} class="paragraph">
        {text}
      </p>
      <div class="in-line">
        <button class="primary" onClick={() => void copy()}>
          Copy
        </button>
        <button onClick={() => saveFile(new Blob([`${text}\n`], { type: "text/plain" }), `${lens.value}.methods.txt`)}>
          Save as text
        </button>
        <span class="note" aria-live="polite">
          {outcome}
        </span>
      </div>
    </Dialog>
  );
}
