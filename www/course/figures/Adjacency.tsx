import { range } from "d3-array";
import type { ComponentChildren } from "preact";
import { useCallback, useMemo } from "preact/hooks";
import { hue, palette } from "../../figure/colours";
import { Figure } from "../../figure/Figure";
import type { Chart } from "../../figure/scene";
import { useGlide } from "../../views/groups/glide";
import type { Places } from "../../views/groups/matrix";
import type { PlainGraph } from "../../wasm/blocktide";
import { counted } from "../../words/numbers";
import { groupName } from "../lab/recipes";
import { partnersIn } from "./partners";

/** More links than this are too many to draw again in every frame. */
const MOST_GLIDING = 4000;

interface Props {
  name: string;
  title: string;
  note?: ComponentChildren;
  graph: PlainGraph;
  /** The actors, from the first row to the last. */
  order: number[];
  /** Each actor's block. Lines divide the blocks. */
  blocks?: number[];
  /** Each actor's colour in the margins, as a group's number. */
  colours?: number[];
  names?: string[];
  chosen?: number;
  onChoose?(actor: number): void;
  height?: string;
}

/** The actors of each group together, and otherwise in the order given. */
export const sortedBy = (groups: number[], order = range(groups.length)) =>
  [...order].sort((a, b) => groups[a]! - groups[b]!);

/** A network as a matrix, whose rows and columns glide to each new order. */
export function Adjacency({ graph, order, blocks, colours, names, chosen, onChoose, height, ...caption }: Props) {
  const goal = useMemo((): Places => {
    const places = new Float32Array(order.length);
    order.forEach((actor, at) => (places[actor] = at));
    return [places, places];
  }, [order.join()]);
  const [places] = useGlide(goal, graph.links.length <= MOST_GLIDING)!;
  const partners = useMemo(() => partnersIn(graph), [graph]);
  const nameOf = (actor: number) => names?.[actor] ?? `Actor ${actor + 1}`;

  const chart: Chart = useCallback(
    ({ width, height: tall, em }) => {
      const { ink, muted, accent, empty, mark } = palette.value;
      const margin = (names ? 2.4 : 0.7) * em;
      const side = Math.min(width, tall) - margin - 2;
      const [left, top, cell] = [margin, margin, side / graph.actors];
      const inked = cell > 7 ? cell - 1 : Math.max(1, cell);
      const band = (at: number) =>
        `M${left},${top + at * cell}h${side}v${cell}h${-side}ZM${left + at * cell},${top}h${cell}v${side}h${-cell}Z`;
      return {
        draw(pen) {
          pen.rect(left, top, side, side, { fill: empty });
          if (chosen !== undefined) pen.path(band(places[chosen]!), { fill: mark, opacity: 0.25 });
          partners.forEach((own, actor) => {
            const along = places[actor]! * cell;
            for (const other of own)
              pen.rect(left + places[other]! * cell, top + along, inked, inked, { fill: colours ? ink : accent });
            if (names) {
              const lettering = { size: Math.min(0.85 * em, 0.7 * cell), fill: actor === chosen ? mark : ink };
              pen.text(names[actor]!, left - 5, top + along + cell / 2, { ...lettering, align: "right" });
              pen.text(names[actor]!, left + along + cell / 2, top - 5, { ...lettering, angle: -Math.PI / 2 });
            } else if (colours) {
              pen.rect(0, top + along, 0.45 * em, cell + 0.5, { fill: hue(colours[actor]!) });
              pen.rect(left + along, 0, cell + 0.5, 0.45 * em, { fill: hue(colours[actor]!) });
            }
          });
          order.forEach((actor, at) => {
            if (!blocks || at === 0 || blocks[actor] === blocks[order[at - 1]!]) return;
            pen.path(
              `M${left},${top + at * cell}h${side}M${left + at * cell},${top}v${side}`,
              names ? { stroke: mark, width: 3 } : { stroke: muted },
            );
          });
        },
        spots: {
          count: graph.actors,
          indexAt(x, y) {
            const at = Math.floor((y < top ? x - left : y - top) / cell);
            return x < left + side && order[at] !== undefined ? at : undefined;
          },
          get: (at) => ({
            x: left + side / 2,
            y: top + (at + 0.5) * cell,
            lines: [nameOf(order[at]!), counted(partners[order[at]!]!.length, "link")],
            outline: (pen) => pen.path(band(at), { fill: mark, opacity: 0.2 }),
            choose: onChoose && (() => onChoose(order[at]!)),
          }),
        },
      };
    },
    [partners, places, blocks?.join(), colours, chosen, onChoose],
  );
  const table = () => ({
    columns: ["Row", "Actor", "Block", "Links", "Linked rows"],
    rows: order.map((actor, at) => [
      at + 1,
      nameOf(actor),
      blocks ? groupName(blocks[actor]!) : "",
      partners[actor]!.length,
      partners[actor]!.map((other) => goal[0][other]! + 1)
        .sort((a, b) => a - b)
        .join(" "),
    ]),
  });
  return <Figure {...caption} chart={chart} table={table} height={height ?? "min(26rem, 90vw)"} />;
}
