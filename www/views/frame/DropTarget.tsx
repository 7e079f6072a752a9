import { useEffect, useState } from "preact/hooks";

const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;

/** Makes the whole window take dropped files, pasted files and pasted cells. */
export function DropTarget({ onFiles }: { onFiles(files: File[]): void }) {
  // Entering a child comes before leaving its parent, so the two are counted.
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const listening = new AbortController();
    const on = <Type extends keyof DocumentEventMap>(type: Type, listener: (event: DocumentEventMap[Type]) => void) =>
      document.addEventListener(type, listener, { signal: listening.signal });
    on("dragenter", (event) => carriesFiles(event) && setDepth((before) => before + 1));
    on("dragleave", (event) => carriesFiles(event) && setDepth((before) => Math.max(0, before - 1)));
    on("dragover", (event) => carriesFiles(event) && event.preventDefault());
    on("drop", (event) => {
      if (!carriesFiles(event)) return;
      event.preventDefault();
      setDepth(0);
      onFiles([...event.dataTransfer!.files]);
    });
    on("paste", ({ clipboardData, target }) => {
      if (!clipboardData || (target instanceof HTMLInputElement && target.matches("[type=number], [type=text]")))
        return;
      // Spreadsheets copy a picture of the cells along with their text.
      const text = clipboardData.getData("text/plain");
      const files = [...clipboardData.files].filter((file) => !text || !file.type.startsWith("image/"));
      if (files.length > 0) onFiles(files);
      else if (text) onFiles([new File([text], "Pasted table")]);
    });
    return () => listening.abort();
  }, [onFiles]);
  return depth > 0 ? <div class="drop-veil">Drop it anywhere</div> : null;
}
