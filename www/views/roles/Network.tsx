import { range, sum } from "d3-array";
import { useMemo } from "preact/hooks";
import type { LaidOut } from "../../engine/layout";
import { palette } from "../../figure/colours";
import { Figure } from "../../figure/Figure";
import { drawLabels } from "../../figure/labels";
import type { Pen } from "../../figure/pen";
import { nearest } from "../../figure/scene";
import type { Chart } from "../../figure/scene";
import { network } from "../../state/roles/answers";
import { oneSnapshot } from "../../state/roles/view";
import { chosenNode } from "../../state/view";
import { counted, whole } from "../../words/numbers";
import { mixLines, roleKey, sharesOf } from "./fitted";
import type { Fitted } from "./fitted";
import { TimeControl } from "./TimeControl";

/** More links than this are a grey wash whichever are drawn, so an even sample of them stands for all. */
const MOST_DRAWN = 4000;

type Link = readonly [source: number, target: number];

function linksAt({ links, counts }: LaidOut, at: number) {
  const first = sum(counts.slice(0, at));
  return range(first, first + counts[at]!).map((link): Link => [links[2 * link]!, links[2 * link + 1]!]);
}

function pies(fitted: Fitted, laid: LaidOut, links: Link[], at: number): Chart {
  return (room) => {
    const [{ width, height, em }, { frame, roles, actors }, { ink, muted, paper, mark }] = [
      room,
      fitted,
      palette.value,
    ];
    // The layout is wide, so a tall room shows it on its side.
    const [long, short] = [Math.max(width, height), Math.min(width, height)];
    const largest = Math.max(3, 0.92 * Math.min(laid.room[0] * long, laid.room[1] * short));
    const rim = largest + 4;
    const points = laid.places.map((place) => {
      const [x, y] = height > width ? [place[1], place[0]] : place;
      return [Math.round(rim + x * (width - 2 * rim)), Math.round(rim + y * (height - 2 * rim))] as const;
    });
    const degrees = points.map(() => 0);
    for (const link of links) for (const end of link) degrees[end]!++;
    const most = Math.max(1, ...degrees);
    const radius = (node: number) => largest * (degrees[node] ? 0.45 + 0.55 * Math.sqrt(degrees[node] / most) : 0.3);
    const path = (some: Link[]) => some.map(([a, b]) => `M${points[a]}L${points[b]}`).join("");
    const label = (node: number, bold = false) => ({
      text: actors[laid.actors[node]!]!,
      x: points[node]![0],
      y: points[node]![1],
      clear: radius(node),
      bold,
    });

    function drawPie(pen: Pen, node: number) {
      const [[x, y], size, opacity] = [points[node]!, radius(node), degrees[node] ? 1 : 0.4];
      const edge = (turns: number) => [
        x + size * Math.sin(2 * Math.PI * turns),
        y - size * Math.cos(2 * Math.PI * turns),
      ];
      pen.circle(x, y, size + 1, { fill: paper });
      let from = 0;
      sharesOf(frame, at, laid.actors[node]!).forEach((share, role) => {
        const paint = { fill: roles[role]!.colour, opacity };
        if (share > 0.995) pen.circle(x, y, size, paint);
        else if (share > 0.005)
          pen.path(`M${x},${y}L${edge(from)}A${size},${size} 0 ${Number(share > 0.5)} 1 ${edge(from + share)}Z`, paint);
        from += share;
      });
    }

    function drawOwn(pen: Pen, node: number, stroke: string) {
      const own = links.filter((link) => link.includes(node));
      const partners = [...new Set(own.flat())].filter((other) => other !== node);
      pen.rect(0, 0, width, height, { fill: paper, opacity: 0.7 });
      pen.path(path(own), { stroke, opacity: 0.7, width: 1.2 });
      for (const each of [...partners, node]) drawPie(pen, each);
      pen.circle(...points[node]!, radius(node) + 2, { stroke, width: 2.5 });
      drawLabels(pen, [label(node, true), ...partners.slice(0, 20).map((each) => label(each))], room);
    }

    return {
      draw(pen) {
        const every = Math.ceil(links.length / MOST_DRAWN);
        const opacity = Math.min(0.5, Math.max(0.07, 6 / Math.sqrt(links.length + 1)));
        pen.path(path(links.filter((_, link) => link % every === 0)), { stroke: muted, opacity, width: 1 });
        for (const node of points.keys()) drawPie(pen, node);
        const busiest = range(points.length).sort((a, b) => degrees[b]! - degrees[a]!);
        const named = points.length <= 30 ? busiest : busiest.slice(0, Math.round(width / (5 * em)));
        drawLabels(
          pen,
          named.map((node) => label(node)),
          room,
        );
      },
      mark(pen) {
        const node = laid.actors.indexOf(chosenNode.value ?? -1);
        if (node >= 0) drawOwn(pen, node, mark);
      },
      spots: {
        count: points.length,
        indexAt: nearest(points.length, (node) => points[node]!, largest + 4),
        get(node) {
          const actor = laid.actors[node]!;
          return {
            x: points[node]![0],
            y: points[node]![1],
            lines: [...mixLines(fitted, at, actor), `${counted(degrees[node]!, "link")} here`],
            outline: (pen) => actor !== chosenNode.value && drawOwn(pen, node, ink),
            choose: () => (chosenNode.value = actor === chosenNode.value ? undefined : actor),
          };
        },
      },
    };
  };
}

function Pies({ fitted, laid }: { fitted: Fitted; laid: LaidOut }) {
  const { actors, times, whens, overTime } = fitted;
  const at = oneSnapshot.value;
  const links = useMemo(() => linksAt(laid, at), [laid, at]);
  const some = laid.actors.length < actors.length;
  const among = some ? ` among the ${laid.actors.length} busiest of ${counted(actors.length, "actor")}` : "";
  const sample =
    links.length > MOST_DRAWN ? `, of which one in ${whole(Math.ceil(links.length / MOST_DRAWN))} is drawn` : "";
  return (
    <Figure
      name="network"
      title={`The network${overTime ? ` ${whens[at]}` : ""}`}
      note={`${counted(links.length, "link")}${among}${sample}. Each pie is an actor’s mix of roles, and is larger with more links.`}
      chart={useMemo(() => pies(fitted, laid, links, at), [fitted, links])}
      table={() => ({
        columns: ["Source", "Target", "Snapshot"],
        rows: links.map((link) => [...link.map((end) => actors[laid.actors[end]!]!), times[at]!]),
      })}
      legend={[roleKey(fitted)]}
    />
  );
}

/** One snapshot's links, with each actor's memberships as a pie. */
export function Network({ fitted }: { fitted: Fitted }) {
  if (!network.value) return <p class="note">Laying out the network…</p>;
  return (
    <>
      <Pies fitted={fitted} laid={network.value} />
      <TimeControl times={fitted.times} />
    </>
  );
}
