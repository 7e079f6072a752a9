import { greatest, range } from "d3-array";
import { useCallback } from "preact/hooks";
import { hue, palette } from "../../../figure/colours";
import { Figure } from "../../../figure/Figure";
import { drawLabels } from "../../../figure/labels";
import { nearest } from "../../../figure/scene";
import type { Chart } from "../../../figure/scene";
import { useLatest } from "../../../state/latest";
import type { GraphFit, PlainGraph } from "../../../wasm/blocktide";
import { percent } from "../../../words/numbers";
import { Web } from "../../figures/Web";
import { ask } from "../../lab/ask";
import { mixLines, triangle } from "./triangle";
import novel from "../../../../node_modules/vega-datasets/data/miserables.json";

export const CAST = novel.nodes.map(({ name }) => name);
const GRAPH: PlainGraph = { actors: CAST.length, links: novel.links.map(({ source, target }) => [source, target]) };
/** A role is named after its busiest character among those who have at least this share of it. */
const TYPICAL = 0.8;
/** Characters with fewer links, or who sit deeper in a corner, are not named in the triangle. */
const NAMED = { links: 7, share: 0.9 };

function Places({ fit: { grouping, degrees }, roles }: { fit: GraphFit; roles: string[] }) {
  const { membership, groups } = grouping;
  const chart: Chart = useCallback(
    (room) => {
      const { place, corners, draw } = triangle(room, roles);
      const places = membership.map(place);
      const radius = (actor: number) => room.em * (0.12 + 0.09 * Math.sqrt(degrees[actor]!));
      const busiest = range(CAST.length).sort((a, b) => degrees[b]! - degrees[a]!);
      const label = (actor: number) => {
        const [x, y] = places[actor]!;
        return { text: CAST[actor]!, x, y, clear: radius(actor) };
      };
      return {
        draw(pen) {
          draw(pen);
          for (const actor of [...busiest].reverse())
            pen.circle(...places[actor]!, radius(actor), { fill: hue(groups[actor]!), stroke: palette.value.paper });
          const mixed = busiest.filter(
            (actor) => degrees[actor]! >= NAMED.links && Math.max(...membership[actor]!) < NAMED.share,
          );
          const taken = corners.map(([x, y], role): [number, number, number] => [
            x + [0, 2, -2][role]! * room.em,
            y + (role === 0 ? -1.3 : 1.3) * room.em,
            3.5 * room.em,
          ]);
          drawLabels(pen, mixed.map(label), room, taken);
        },
        spots: {
          count: CAST.length,
          indexAt: nearest(CAST.length, (actor) => places[actor]!, room.em),
          get: (actor) => ({
            ...label(actor),
            lines: [CAST[actor]!, ...mixLines(roles, membership[actor]!)],
            outline: (pen) =>
              pen.circle(...places[actor]!, radius(actor) + 2, { stroke: palette.value.mark, width: 2 }),
          }),
        },
      };
    },
    [membership],
  );
  return (
    <Figure
      name="cast-triangle"
      title="Their mixes"
      note="Most sit in a corner. Point at anyone to read their mix."
      chart={chart}
      table={() => ({ columns: ["Actor", ...roles], rows: CAST.map((name, at) => [name, ...membership[at]!]) })}
      height="min(28rem, 88vw)"
    />
  );
}

export function Miserables() {
  const { answer: fit } = useLatest(3, (roles) => ask((core) => core.fitMixes(GRAPH, roles)));
  if (!fit) return <div class="awaited" />;
  const { membership } = fit.grouping;
  const roles = range(3).map((role) => {
    const weight = (actor: number) => (membership[actor]![role]! >= TYPICAL ? fit.degrees[actor]! : 0);
    return `${CAST[greatest(range(CAST.length), weight)!]}’s circle`;
  });
  const [marius, valjean] = ["Marius", "Valjean"].map((name) => membership[CAST.indexOf(name)]!) as [
    number[],
    number[],
  ];
  const [main, next] = range(3).sort((a, b) => marius[b]! - marius[a]!) as [number, number];
  return (
    <>
      <div class="pair">
        <Web
          name="cast-web"
          title="The characters"
          note="Larger characters have more links."
          graph={GRAPH}
          membership={membership}
          names={CAST}
          roles={roles}
          legend={[{ swatches: roles.map((role, at) => [hue(at), role]) }]}
          height="min(28rem, 110vw)"
        />
        <Places fit={fit} roles={roles} />
      </div>
      <p>
        Marius is {percent(marius[main]!)} in {roles[main]} and {percent(marius[next]!)} in {roles[next]}: he loves
        Valjean’s Cosette, and he fights at the students’ barricade. Valjean meets more people than anyone, yet he is{" "}
        {percent(Math.max(...valjean))} one role. This fit gives each character an <em>activity</em> as well as a mix,
        so that being busy is not mistaken for being mixed.
      </p>
    </>
  );
}
