import { useId, useMemo, useState } from "preact/hooks";
import { search } from "../../state/view";
import type { Overview } from "../../wasm/blocktide";

const LISTED = 8;

const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const indexes = new WeakMap<Overview, string[]>();

/** The nodes whose label or id holds a text, in any letter case and without accents. Those that start so come first. */
export function matching(overview: Overview, text: string) {
  const { names, ids } = overview;
  if (!indexes.has(overview))
    indexes.set(
      overview,
      names.map((name, node) => plain(`\n${name}\n${ids?.[node] ?? ""}\n`)),
    );
  const [index, wanted] = [indexes.get(overview)!, plain(text.trim())];
  const ranks: number[][] = [[], [], []];
  index.forEach((entry, node) => {
    if (entry.includes(wanted))
      ranks[entry.includes(`\n${wanted}\n`) ? 0 : entry.includes(`\n${wanted}`) ? 1 : 2]!.push(node);
  });
  return ranks.flat();
}

/** The page's one search box. */
export function Search({ overview, onChoose }: { overview: Overview; onChoose(node: number): void }) {
  const [active, setActive] = useState<number>();
  const [text, id] = [search.value, useId()];
  const found = useMemo(() => (text.trim() ? matching(overview, text).slice(0, LISTED) : []), [overview, text]);
  const open = active !== undefined && text.trim() !== "";
  function choose(node: number | undefined) {
    if (node === undefined) return;
    search.value = "";
    onChoose(node);
  }
  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) event.preventDefault();
    if (step) setActive(Math.min(found.length - 1, Math.max(0, (active ?? -1) + step)));
    if (event.key === "Enter") choose(found[active ?? 0]);
  }
  return (
    <div class="search">
      <input
        type="search"
        list={undefined}
        role="combobox"
        aria-label="Find a name"
        placeholder="Find a name"
        autocomplete="off"
        aria-expanded={open && found.length > 0}
        aria-controls={id}
        aria-activedescendant={open && found.length > 0 ? `${id}-${active}` : undefined}
        value={text}
        onInput={(event) => ((search.value = event.currentTarget.value), setActive(0))}
        onKeyDown={onKeyDown}
        onBlur={() => setActive(undefined)}
      />
      {open && found.length === 0 && <p class="popup note">No name has that in it.</p>}
      <ul id={id} class="popup" role="listbox" aria-label="Names" hidden={!open || found.length === 0}>
        {found.map((node, at) => (
          <li
            key={node}
            id={`${id}-${at}`}
            role="option"
            aria-selected={at === active}
            onPointerDown={() => choose(node)}
          >
            <bdi>{overview.names[node]}</bdi>
          </li>
        ))}
      </ul>
    </div>
  );
}
