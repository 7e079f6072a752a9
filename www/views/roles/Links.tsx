import { useState } from "preact/hooks";
import { showRoles } from "../../state/roles/view";
import type { Prediction, RolesFindings } from "../../wasm/blocktide";
import { chanceInWords, inSentence } from "../../words/roles";
import type { Fitted } from "./fitted";

const SHOWN_AT_FIRST = 4;

const LISTS = {
  missing: [
    "Likeliest missing links",
    "Not in the table, though the roles give them this chance.",
    "Every possible link is there.",
  ],
  surprising: [
    "Most surprising links",
    "In the table, though the roles give them only this chance.",
    "There are no links.",
  ],
  next: ["Likeliest next links", "Their chance in the snapshot after the last.", ""],
};

interface Props {
  fitted: Fitted;
  /** The actor who is at one end of every link, and so goes without saying. */
  own?: number;
}

function List({ fitted, own, kind, links }: Props & { kind: keyof typeof LISTS; links: Prediction[] }) {
  const [showsAll, setShowsAll] = useState(false);
  const [title, note, none] = LISTS[kind];
  const named = (actor: number, at: number) => (
    <button class="quiet" onClick={() => showRoles("actor", { actor, at: Math.min(at, fitted.times.length - 1) })}>
      {inSentence(fitted.actors[actor]!)}
    </button>
  );
  return (
    <section class={kind}>
      <h3>{title}</h3>
      <p class="note">{links.length > 0 ? note : none}</p>
      <ol>
        {links.slice(0, showsAll ? undefined : SHOWN_AT_FIRST).map(({ source, target, snapshot, chance }) => (
          <li key={`${source} ${target}`}>
            <span>
              {own === undefined ? (
                <>
                  {named(source, snapshot)} {fitted.undirected ? "and" : "→"} {named(target, snapshot)}
                </>
              ) : (
                <>
                  {fitted.undirected ? "with" : source === own ? "to" : "from"}{" "}
                  {named(source === own ? target : source, snapshot)}
                </>
              )}
            </span>
            {fitted.overTime && <span class="note">{fitted.times[snapshot]}</span>}
            <span class="value">{chanceInWords(chance)}</span>
          </li>
        ))}
      </ol>
      {links.length > SHOWN_AT_FIRST && (
        <button class="quiet" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? "Show fewer" : `Show all ${links.length}`}
        </button>
      )}
    </section>
  );
}

/** The links that the roles expect and do not find, and those that they find and do not expect. */
export function Links({ of, ...shared }: Props & { of?: Omit<RolesFindings, "changes"> }) {
  if (!of) return <div class="link-lists" />;
  return (
    <div class="link-lists">
      <List {...shared} kind="missing" links={of.missing_links} />
      <List {...shared} kind="surprising" links={of.surprising_links} />
      {of.next_links && <List {...shared} kind="next" links={of.next_links} />}
    </div>
  );
}
