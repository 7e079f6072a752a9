import { useState } from "preact/hooks";
import type { Lens } from "../../engine/protocol";
import { agreements, bestIndex, isTelling } from "../../state/compare/agreement";
import type { Data } from "../../state/store";
import { Choice } from "../../widgets/Choice";
import { howWell, index, INDEX_MEANING, isFiner, nodeNouns } from "../../words/comparing";
import { counted, finePercent } from "../../words/numbers";
import { pickNodeDetails } from "../reading/NodeDetails";
import { CrossTable } from "./CrossTable";
import { headingsOnShow } from "./headings";

interface Props {
  lens: Lens;
  data: Data;
}

function Invitation({ lens, data }: Props) {
  return (
    <>
      <p class="note">
        {data.summary.details.length > 0 && "None of the known details sorts the names into a few kinds. "}
        To see whether the {lens} match a class, a department or a region, add a second table with one row for each
        name: its id in one column, and what you know of it in the others.
      </p>
      <div class="in-line">
        <button onClick={pickNodeDetails}>Add a table of details</button>
      </div>
    </>
  );
}

/** The groups on show, or the main roles, against an attribute of the nodes. */
export function Agreement({ lens, data }: Props) {
  const [wanted, setWanted] = useState<string>();
  const all = agreements[lens].value;
  const chosen = all?.find(({ attribute }) => attribute.name === wanted) ?? all?.[0];
  const [axes, kind] = [nodeNouns(lens, data.summary), lens === "roles" ? "main role" : "group"];
  const known = data.overview.attributes.length > 0;
  return (
    <section class="comparison" aria-busy={known && !chosen}>
      <header>
        <h2>Do the {lens} match what is known?</h2>
        {all && all.length > 1 && (
          <Choice
            label="Compare with"
            value={chosen!.attribute.name}
            options={all.map((each) => [each.attribute.name, `${each.attribute.name} (${index(bestIndex(each))})`])}
            onChange={setWanted}
          />
        )}
      </header>
      {!known && <Invitation lens={lens} data={data} />}
      {known && !chosen && <p class="note waiting">Comparing…</p>}
      <div class="columns">
        {chosen?.overlaps.map((overlap, axis) => {
          const [{ name, values }, noun] = [chosen.attribute, axes[axis]!];
          const these = axes.length > 1 ? `${noun}s’ groups` : `${kind}s`;
          if (!isTelling(overlap)) {
            return (
              <p key={axis} class="note">
                The {noun}s do not differ in “<bdi>{name}</bdi>”.
              </p>
            );
          }
          return (
            <CrossTable
              key={axis}
              name={axis === 0 ? "agreement" : "agreement-targets"}
              title={
                isFiner(overlap)
                  ? `The ${these} divide “${name}” into finer parts`
                  : `The ${these} agree with “${name}” ${howWell(overlap.ari)}`
              }
              note={
                <>
                  <abbr title={INDEX_MEANING}>Agreement {index(overlap.ari)}</abbr>, where 1 is the same grouping and 0
                  is chance. {finePercent(overlap.purity)} of {counted(overlap.nodes, noun)} have their {kind}’s
                  commonest value.{lens === "roles" && " An actor’s main role is the active one that it has most of."}
                </>
              }
              noun={noun}
              overlap={overlap}
              rows={{ title: lens === "roles" ? "Main role" : "Group", headings: headingsOnShow(lens, axis) }}
              columns={{ title: name, headings: values.map((value) => ({ name: value })) }}
            />
          );
        })}
      </div>
    </section>
  );
}
