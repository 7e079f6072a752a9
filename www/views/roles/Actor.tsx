import { useMemo } from "preact/hooks";
import { bars } from "../../figure/bars";
import { Figure } from "../../figure/Figure";
import { actorDetails, pagedActor } from "../../state/roles/answers";
import { showRoles, snapshot } from "../../state/roles/view";
import type { Partner } from "../../wasm/blocktide";
import { counted, whole } from "../../words/numbers";
import { inSentence } from "../../words/roles";
import { changeInWords } from "./findings";
import type { Ended, Fitted } from "./fitted";
import { Links } from "./Links";
import { Trajectory } from "./Trajectory";

const MOST_BARS = 24;

const total = ({ links }: Partner) => links[0] + links[1];

function Partners({ fitted, partners }: { fitted: Fitted; partners: Partner[] }) {
  const { frame, actors, roles, undirected, overTime } = fitted;
  const roleOf = ({ actor }: Partner) => roles[frame.main_roles[actor]!]!;
  const chart = useMemo(
    () =>
      bars(
        partners.slice(0, MOST_BARS).map((partner) => {
          const { actor, links } = partner;
          const text = undirected ? whole(links[0]) : `${whole(links[0])} to, ${whole(links[1])} from`;
          return {
            name: actors[actor]!,
            text,
            length: total(partner) / total(partners[0]!),
            colour: roleOf(partner).colour,
            lines: [actors[actor]!, `Links: ${text}`, `Mainly ${roleOf(partner).said}`],
            choose: () => showRoles("actor", { actor }),
          };
        }),
        partners.length,
      ),
    [fitted, partners],
  );
  const met = roles.filter((role) => partners.slice(0, MOST_BARS).some((partner) => roleOf(partner) === role));
  return (
    <Figure
      name="actor-partners"
      title={counted(partners.length, "partner")}
      note={`${overTime ? "Snapshots with a link" : "Links"}. Colour is the main role.`}
      chart={chart}
      table={() => ({
        columns: ["Partner", "Main role", ...(undirected ? ["Links"] : ["Links to", "Links from"])],
        rows: partners.map((each) => [
          actors[each.actor]!,
          roleOf(each).name,
          ...each.links.slice(0, undirected ? 1 : 2),
        ]),
      })}
      legend={[{ swatches: met.map(({ colour, name }) => [colour, name]) }]}
    />
  );
}

/** One actor's page. */
export function Actor({ fitted, details }: Ended) {
  const actor = pagedActor()!;
  const own = actorDetails.value?.actor === actor ? actorDetails.value : undefined;
  // A move between active roles says more than falling silent does, unless it is far smaller.
  const both = [...details.survey.switches, ...details.survey.changes].filter((each) => each.actor === actor);
  const change =
    both.find((each) => each.snapshot === snapshot.value) ??
    both.find(({ amount }) => amount >= both.at(-1)!.amount / 2);
  const known = fitted.overview.attributes.flatMap(({ values, codes }) => values[codes[actor]!] ?? []);
  const presence = fitted.frame.presence?.[actor];
  const { names } = fitted.overview;
  const namesake = names.findIndex((name, other) => other !== actor && name === names[actor]);
  return (
    <div class={`view actor${fitted.overTime ? "" : " timeless"}`}>
      <div class="main">
        <Trajectory fitted={fitted} details={details} actor={actor} />
        <Links fitted={fitted} of={own} own={actor} />
      </div>
      <div class="side">
        <div class="chosen-actor">
          <h3>
            <bdi>{fitted.actors[actor]}</bdi>
          </h3>
          <p class="note">{[...known, `${counted(fitted.frame.degrees[actor]!, "link")} in all`].join(" · ")}</p>
          {fitted.overTime && <p>{change ? changeInWords(fitted, change) : "The mix has no lasting change."}</p>}
          {fitted.overTime && presence && (
            <p class="note">
              First linked {fitted.whens[presence[0]]}, and last {fitted.whens[presence[1]]}.
            </p>
          )}
          {namesake >= 0 && (
            <p class="note">
              Under another id, this may be{" "}
              <button class="quiet" onClick={() => showRoles("actor", { actor: namesake })}>
                {inSentence(fitted.actors[namesake]!)}
              </button>
            </p>
          )}
        </div>
        {own && <Partners fitted={fitted} partners={own.partners} />}
      </div>
    </div>
  );
}
