import type { ComponentChildren } from "preact";
import { embedding } from "../../state/page";

interface Props<View> {
  views: (readonly [view: View, label: string])[];
  open: View;
  onOpen(view: View): void;
  /** While a fit runs, only the first view is open. */
  settled: boolean;
  children: ComponentChildren;
}

/** The views of one lens. */
export function ViewBar<View>({ views: all, open, onOpen, settled, children }: Props<View>) {
  const offered = embedding.value?.views?.split(".");
  const views = all.filter(([view]) => offered?.includes(String(view)) ?? true);
  return (
    <div class={views.length > 1 ? "view-bar" : "view-bar lone"}>
      <nav aria-label="Figures">
        {views.map(([view, label], at) => (
          <button key={label} aria-pressed={view === open} disabled={!settled && at > 0} onClick={() => onOpen(view)}>
            {label}
          </button>
        ))}
      </nav>
      {children}
    </div>
  );
}
