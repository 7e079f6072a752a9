import type { ComponentChildren } from "preact";
import type { Key } from "./scene";

function Entry({ entry }: { entry: Key }) {
  if ("note" in entry) return <span>{entry.note}</span>;
  if ("ramp" in entry) {
    return (
      <span class="key">
        {entry.low}
        <span class="ramp" style={{ background: `linear-gradient(to right, ${entry.ramp.join()})` }} />
        {entry.high}
      </span>
    );
  }
  return entry.swatches.map(([colour, label], at) => (
    <span key={at} class="key" title={label}>
      <span class="swatch" style={{ background: colour }} />
      <bdi>{label}</bdi>
    </span>
  ));
}

export function Legend({ keys, children }: { keys: Key[]; children?: ComponentChildren }) {
  return (
    <div class="legend note">
      {keys.map((entry, at) => (
        <Entry key={at} entry={entry} />
      ))}
      {children}
    </div>
  );
}
