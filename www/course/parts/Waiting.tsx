/** Holds a figure's place until the core has answered. */
export function Waiting({ children = "Fitting…" }: { children?: string }) {
  return <p class="wide waiting note">{children}</p>;
}
