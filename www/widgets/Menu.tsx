import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

interface Props {
  label: string;
  title?: string;
  quiet?: boolean;
  disabled?: boolean;
  children: ComponentChildren;
}

/** A button that opens a short list of buttons. */
export function Menu({ label, title, quiet, disabled, children }: Props) {
  const [open, setOpen] = useState(false);
  const [element, opener] = [useRef<HTMLDivElement>(null), useRef<HTMLButtonElement>(null)];
  useEffect(() => {
    if (!open) return undefined;
    const closeFromOutside = ({ target }: Event) => element.current?.contains(target as Node) || setOpen(false);
    const listening = new AbortController();
    for (const type of ["pointerdown", "focusin"])
      addEventListener(type, closeFromOutside, { signal: listening.signal });
    return () => listening.abort();
  }, [open]);
  function close() {
    setOpen(false);
    opener.current?.focus();
  }
  return (
    <div ref={element} class="menu" onKeyDown={({ key }) => key === "Escape" && close()}>
      <button
        ref={opener}
        class={quiet ? "quiet" : undefined}
        title={title}
        aria-label={title}
        aria-expanded={open}
        disabled={disabled}
        onClick={() => setOpen(!open)}
      >
        {label}
      </button>
      {open && (
        <div class="popup" onClick={close}>
          {children}
        </div>
      )}
    </div>
  );
}
