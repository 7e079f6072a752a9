import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { showUnloaded } from "../../widgets/onDemand";

/** Folded away. The typesetter loads when the first is opened. */
export function Formula({ title, tex, children }: { title: string; tex: string[]; children?: ComponentChildren }) {
  const lines = useRef<HTMLDivElement>(null);
  function typeset({ default: katex }: typeof import("katex")) {
    tex.forEach((line, at) =>
      katex.render(line, lines.current!.children[at] as HTMLElement, { displayMode: true, output: "mathml" }),
    );
  }
  return (
    <details class="formula" onToggle={() => void import("katex").then(typeset, showUnloaded)}>
      <summary>{title}</summary>
      <div ref={lines} class="lines" role="group" aria-label={title} tabIndex={0}>
        {tex.map((line) => (
          <div key={line} />
        ))}
      </div>
      {children}
    </details>
  );
}
