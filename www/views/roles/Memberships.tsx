import { range } from "d3-array";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { palette } from "../../figure/colours";
import { Figure } from "../../figure/Figure";
import type { Pen } from "../../figure/pen";
import type { Room, Scene } from "../../figure/scene";
import { actorOrder, oneSnapshot, showRoles, snapshot } from "../../state/roles/view";
import { chosenNode, search } from "../../state/view";
import type { RolesDetails } from "../../wasm/blocktide";
import { Switch } from "../../widgets/Switch";
import { counted, whole } from "../../words/numbers";
import { matching } from "../lens/Search";
import { mixInWords, mixLines, mixTable, roleKey, sharesOf } from "./fitted";
import type { Fitted } from "./fitted";
import { extents, tilePainter } from "./tiles";

const ORDERS = [
  ["activity", "Activity"],
  ["role", "Role"],
  ["change", "Change"],
] as const;
const FIRST = { activity: "The busiest first.", role: "By main role.", change: "The clearest lasting change first." };

function measureGrid(fitted: Fitted, { width: room, height: tall, em }: Room, count: number) {
  const [gap, label] = [0.7 * em, Math.round(1.25 * em)];
  const columns = Math.max(2, Math.floor((room + gap) / ((count > 30 ? 7.5 : 11) * em)));
  const across = (room + gap - 4) / columns;
  const spare = tall / Math.ceil(count / columns) - label - 0.5 * em;
  const height = Math.floor(fitted.overTime ? Math.min(6 * em, Math.max(2.7 * em, spare)) : 1.1 * em);
  const [width, down] = [Math.floor(across - gap), Math.floor(label + height + 0.5 * em)];
  return { columns, across, down, width, height, label, paint: tilePainter(fitted, width, height) };
}

/** Each actor's mix of roles over time. One canvas stays in view, and draws the tiles that are scrolled to. */
export function Memberships({ fitted, details }: { fitted: Fitted; details: RolesDetails | undefined }) {
  const { frame, actors, times, overTime, overview } = fitted;
  const element = useRef<HTMLDivElement>(null);
  const [scrolled, setScrolled] = useState(0);
  const orders = ORDERS.filter(([each]) => each !== "change" || overTime);
  const by = details && orders.some(([each]) => each === actorOrder.value) ? actorOrder.value : "activity";
  const wanted = search.value.trim();
  const sorted = useMemo(() => {
    if (by === "role") return details!.survey.by_role;
    const busiest = range(actors.length).sort((a, b) => frame.degrees[b]! - frame.degrees[a]!);
    return by === "activity"
      ? busiest
      : [...new Set([...details!.survey.changes.map(({ actor }) => actor), ...busiest])];
  }, [frame, details, by]);
  const order = useMemo(() => {
    const found = wanted && new Set(matching(overview, wanted));
    return found ? sorted.filter((actor) => found.has(actor)) : sorted;
  }, [sorted, wanted]);

  const stage = () => element.current!.querySelector(".stage")!;
  const grids = useMemo(() => new WeakMap<Room, ReturnType<typeof measureGrid>>(), [fitted, order]);
  const { current: opening } = useRef({ actor: chosenNode.peek() });
  useLayoutEffect(() => stage().scrollTo(0, 0), [by, wanted]);

  function scene(room: Room): Scene {
    if (!grids.has(room)) grids.set(room, measureGrid(fitted, room, order.length));
    const { columns, across, down, width, height, label, paint } = grids.get(room)!;
    const [{ ink, muted, mark, paper }, spans] = [palette.value, extents(frame.periods)];
    const rowOf = (place: number) => Math.floor(place / columns);
    const corner = (place: number) =>
      [Math.round(2 + (place % columns) * across), rowOf(place) * down + label - scrolled] as const;
    const last = Math.min(order.length, Math.ceil((scrolled + room.height) / down) * columns);
    const visible = range(Math.floor(scrolled / down) * columns, last);
    const middle = (place: number, at: number) => corner(place)[0] + (width * (spans[at]![0] + spans[at]![1])) / 2;
    const tick = (pen: Pen, place: number, at: number, fill: string) =>
      overTime && pen.rect(Math.round(middle(place, at)), corner(place)[1], 1, height, { fill });
    function reveal(place: number) {
      const top = rowOf(place) * down;
      stage().scrollTo(0, Math.min(top, Math.max(stage().scrollTop, top + down - room.height)));
    }
    return {
      draw(pen) {
        element.current!.style.setProperty("--room", `${room.height}px`);
        element.current!.style.setProperty("--beyond", `${(rowOf(order.length - 1) + 1) * down - room.height}px`);
        if (opening.actor !== undefined) reveal(order.indexOf(opening.actor));
        opening.actor = undefined;
        for (const place of visible) {
          const [actor, [x, y]] = [order[place]!, corner(place)];
          pen.text(actors[actor]!, x, y - 0.45 * label, { size: 0.62 * label, fill: ink, room: width });
          paint(pen, actor, x, y);
        }
        if (order.length === 0) pen.text("No name has that in it.", 0, label, { size: room.em, fill: muted });
      },
      mark(pen) {
        const [at, chosen] = [snapshot.value, chosenNode.value];
        for (const place of visible) {
          if (at !== undefined && spans[at]) tick(pen, place, at, paper);
          if (order[place] === chosen) pen.rect(...corner(place), width, height, { stroke: mark, width: 3 });
        }
      },
      spots: {
        count: order.length * spans.length,
        indexAt(x, y) {
          const [column, along] = [Math.floor(x / across), ((x % across) - 2) / width];
          const place = Math.floor((y + scrolled) / down) * columns + column;
          const at = Math.max(0, spans.filter(([start]) => start <= along).length - 1);
          return column < columns && place < order.length ? place * spans.length + at : undefined;
        },
        get(index) {
          const [place, at] = [Math.floor(index / spans.length), index % spans.length];
          const actor = order[place]!;
          return {
            x: middle(place, at),
            y: corner(place)[1],
            lines: [...mixLines(fitted, at, actor), `${counted(frame.degrees[actor]!, "link")} in all`],
            outline(pen) {
              pen.rect(...corner(place), width, height, { stroke: ink, width: 1.5 });
              tick(pen, place, at, ink);
            },
            choose: details && (() => showRoles("actor", { actor })),
          };
        },
      },
      key({ key }) {
        const place = order.indexOf(chosenNode.value ?? -1);
        if (key === "Enter" && place >= 0) return (showRoles("actor"), true);
        const [page, all] = [columns * Math.floor(room.height / down), order.length];
        const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
        const step = { ...steps, PageUp: -page, PageDown: page, Home: -all, End: all }[key];
        if (step === undefined) return false;
        const next = place < 0 && key !== "End" ? 0 : Math.min(all - 1, Math.max(0, place + step));
        chosenNode.value = order[next] ?? chosenNode.value;
        reveal(next);
        return true;
      },
    };
  }

  const gaps = frame.periods.some(({ start }, at) => at > 0 && start > frame.periods[at - 1]!.end);
  const chosen = chosenNode.value;
  return (
    <div ref={element} class="tiles" onScrollCapture={() => setScrolled(Math.max(0, Math.round(stage().scrollTop)))}>
      <Figure
        name="memberships"
        title="Each actor’s mix of roles"
        note={[
          wanted && `${whole(order.length)} of ${counted(actors.length, "actor")}.`,
          FIRST[by],
          overTime && `Left to right: ${times[0]} to ${times.at(-1)}.`,
          gaps && "Gaps are periods without links, and long ones are shortened.",
        ]
          .filter(Boolean)
          .join(" ")}
        controls={
          <>
            <span class="note">Sort by</span>
            <Switch
              label="Sort by"
              value={by}
              options={orders}
              disabled={!details}
              onChange={(next) => (actorOrder.value = next)}
            />
          </>
        }
        chart={useMemo(() => scene, [grids, scrolled, details])}
        table={() => mixTable(fitted, order, range(times.length))}
        legend={[roleKey(fitted)]}
      />
      <p class="unseen" aria-live="polite">
        {chosen !== undefined &&
          `${actors[chosen]}: ${mixInWords(fitted, sharesOf(frame, oneSnapshot.value, chosen)).join(", ")}`}
      </p>
    </div>
  );
}
