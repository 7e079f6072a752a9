import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  /** What it is called now. */
  name: string;
  /** The empty name brings the automatic one back. */
  onRename(name: string): void;
}

/** A button that turns into a field for the name of a group or a role. */
export function Rename({ name, onRename }: Props) {
  const [editing, setEditing] = useState<boolean>();
  const [input, button] = [useRef<HTMLInputElement>(null), useRef<HTMLButtonElement>(null)];
  const open = useRef(false);
  useLayoutEffect(() => {
    open.current = editing === true;
    if (editing) {
      input.current!.value = name;
      input.current!.select();
      input.current!.focus();
    } else if (editing === false) button.current!.focus();
  }, [editing]);
  function finish(keep: boolean) {
    const typed = input.current?.value.trim();
    if (open.current && keep && typed !== undefined && typed !== name) onRename(typed);
    open.current = false;
    setEditing(false);
  }
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" && event.key !== "Escape") return;
    event.preventDefault();
    finish(event.key === "Enter");
  }
  return editing ? (
    <input
      ref={input}
      class="rename"
      type="text"
      aria-label="Name"
      maxLength={200}
      onBlur={() => finish(true)}
      onKeyDown={onKeyDown}
    />
  ) : (
    <button
      ref={button}
      class="quiet rename"
      aria-label={`Rename ${name}`}
      title="Rename"
      onClick={() => setEditing(true)}
    >
      ✎
    </button>
  );
}
