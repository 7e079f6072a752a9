import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";

interface Props {
  /** Its class. */
  name: string;
  title: string;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal dialog, which is open for as long as it is rendered. */
export function Dialog({ name, title, onClose, children }: Props) {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useEffect(() => dialog.current!.showModal(), []);
  return (
    <dialog ref={dialog} class={name} aria-labelledby={id} onClose={onClose}>
      <header>
        <h2 id={id}>{title}</h2>
        <button class="quiet" onClick={() => dialog.current!.close()}>
          Close
        </button>
      </header>
      {children}
    </dialog>
  );
}
