export interface Finding {
  /** Its class. */
  kind: string;
  text: string;
  /** Opens the view that shows it, with the right selection and time. */
  show(): void;
}

/** A few sentences about the result, each a way to its view. It keeps its room while there are none. */
export function FindingList({ findings }: { findings: Finding[] }) {
  return (
    <ul class="finding-list" aria-label="Findings">
      {findings.map(({ kind, text, show }) => (
        <li key={kind} class={kind}>
          <button
            title={text}
            onClick={() => {
              show();
              document.querySelector(".view")?.scrollIntoView({ block: "nearest" });
            }}
          >
            <span>{text}</span>
          </button>
        </li>
      ))}
    </ul>
  );
}
