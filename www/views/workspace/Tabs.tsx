import type { Lens } from "../../engine/protocol";

const NAMES: [Lens, string][] = [
  ["groups", "Groups"],
  ["roles", "Roles"],
];

export function Tabs({ open, onOpen }: { open: Lens; onOpen(lens: Lens): void }) {
  function onKeyDown({ key }: KeyboardEvent) {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return;
    const other = open === "groups" ? "roles" : "groups";
    onOpen(other);
    document.getElementById(`tab-${other}`)?.focus();
  }
  return (
    <div role="tablist" aria-label="Views of the data" onKeyDown={onKeyDown}>
      {NAMES.map(([lens, name]) => (
        <button
          key={lens}
          id={`tab-${lens}`}
          role="tab"
          aria-selected={lens === open}
          aria-controls="panel"
          tabIndex={lens === open ? 0 : -1}
          onClick={() => onOpen(lens)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}
