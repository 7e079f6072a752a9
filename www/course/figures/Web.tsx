import { extent, range } from "d3-array";
import { forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import { scaleLinear } from "d3-scale";
import type { ComponentChildren } from "preact";
import { useCallback, useMemo } from "preact/hooks";
import { hue, palette } from "../../figure/colours";
import { Figure } from "../../figure/Figure";
import { drawLabels } from "../../figure/labels";
import type { Pen } from "../../figure/pen";
import { nearest } from "../../figure/scene";
import type { Chart, Key } from "../../figure/scene";
import type { PlainGraph } from "../../wasm/blocktide";
import { counted, percent } from "../../words/numbers";
import { groupName } from "../lab/recipes";
import { partnersIn } from "./partners";

/** How many of the busiest actors are named. */
const NAMED = 12;

interface Props {
  name: string;
  title: string;
  note?: ComponentChildren;
  graph: PlainGraph;
  /** By actor, then role. With it, each actor is a pie. */
  membership?: number[][];
  /** With them, busy actors are larger and are named. */
  names?: string[];
  roles?: string[];
  legend?: Key[];
  height?: string;
}

function layOut({ actors, links }: PlainGraph) {
  const nodes = range(actors).map(() => ({ x: NaN, y: NaN }));
  forceSimulation(nodes)
    .force("links", forceLink(links.map(([source, target]) => ({ source, target }))))
    .force("apart", forceManyBody().strength(-90))
    .force("x", forceX())
    .force("y", forceY())
    .stop()
    .tick(200);
  return nodes;
}

function drawPie(pen: Pen, x: number, y: number, radius: number, shares: number[]) {
  const rim = (turn: number) => [x + radius * Math.sin(2 * Math.PI * turn), y - radius * Math.cos(2 * Math.PI * turn)];
  let from = 0;
  shares.forEach((share, role) => {
    const [start, end] = [rim(from), rim((from += share))];
    if (share > 0.99) pen.circle(x, y, radius, { fill: hue(role) });
    else pen.path(`M${x},${y}L${start}A${radius},${radius} 0 ${Number(share > 0.5)} 1 ${end}Z`, { fill: hue(role) });
  });
}

/** A network as dots and lines. */
export function Web({ graph, membership, names, roles, height = "min(26rem, 90vw)", ...caption }: Props) {
  const [nodes, partners] = useMemo(() => [layOut(graph), partnersIn(graph)] as const, [graph.links.join()]);
  const nameOf = (actor: number) => names?.[actor] ?? `Actor ${actor + 1}`;
  const roleNames = roles ?? membership?.[0]!.map((_, role) => `Group ${groupName(role)}`) ?? [];
  const chart: Chart = useCallback(
    (room) => {
      const { muted, accent, paper, mark } = palette.value;
      const unit = Math.min(room.width, 1.2 * room.height) / 55;
      const along = (axis: "x" | "y", length: number) =>
        scaleLinear(extent(nodes, (node) => node[axis]) as [number, number], [room.em, length - room.em]);
      const [x, y] = [along("x", room.width), along("y", room.height)];
      const places = nodes.map((node) => [x(node.x), y(node.y)] as const);
      const radius = (actor: number) =>
        unit * (names ? 0.25 + 0.24 * Math.sqrt(partners[actor]!.length) : membership ? 1.1 : 0.65);
      const line = (a: number, b: number) => `M${places[a]}L${places[b]}`;
      const busiest = range(graph.actors).sort((a, b) => partners[b]!.length - partners[a]!.length);
      return {
        draw(pen) {
          pen.path(graph.links.map(([a, b]) => line(a, b)).join(""), { stroke: muted, width: 0.8, opacity: 0.4 });
          places.forEach((place, actor) => {
            pen.circle(...place, radius(actor) + (membership ? 1 : 0), { fill: membership ? paper : accent });
            if (membership) drawPie(pen, ...place, radius(actor), membership[actor]!);
          });
          const label = (actor: number) => {
            const [across, down] = places[actor]!;
            return { text: nameOf(actor), x: across, y: down, clear: radius(actor) };
          };
          if (names) drawLabels(pen, busiest.slice(0, NAMED).map(label), room);
        },
        spots: {
          count: graph.actors,
          indexAt: nearest(graph.actors, (actor) => places[actor]!, room.em),
          get: (actor) => ({
            x: places[actor]![0],
            y: places[actor]![1],
            lines: [
              nameOf(actor),
              counted(partners[actor]!.length, "link"),
              ...roleNames.map((role, at) => `${role}: ${percent(membership![actor]![at]!)}`),
            ],
            outline(pen) {
              pen.path(partners[actor]!.map((other) => line(actor, other)).join(""), { stroke: mark, width: 1.5 });
              pen.circle(...places[actor]!, radius(actor) + 2, { stroke: mark, width: 2 });
            },
          }),
        },
      };
    },
    [nodes, membership],
  );
  const table = () => ({
    columns: ["Actor", "Links", ...roleNames],
    rows: partners.map((own, actor) => [nameOf(actor), own.length, ...(membership?.[actor] ?? [])]),
  });
  return <Figure {...caption} chart={chart} table={table} height={height} />;
}
