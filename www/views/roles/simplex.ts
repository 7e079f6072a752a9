// The space of mixes on the screen: its corners, a point for each actor, and lines between points.
import { extent, maxIndex, range } from "d3-array";
import { scaleLog } from "d3-scale";
import { palette } from "../../figure/colours";
import { drawLabels } from "../../figure/labels";
import type { Label, Taken } from "../../figure/labels";
import { textWidth } from "../../figure/pen";
import type { Pen } from "../../figure/pen";
import { nearest } from "../../figure/scene";
import type { Chart } from "../../figure/scene";
import { chosenNode } from "../../state/view";
import { whole } from "../../words/numbers";
import { hasInactive, mixLines, sharesOf } from "./fitted";
import type { Ended } from "./fitted";

/** Beyond this many, points are squares, which draw several times faster. */
const MOST_ROUND = 2000;
/** How many paths are drawn at once, and how many snapshots of the chosen actor's are named. */
const PATHS = 4;
const NAMED_STEPS = 12;
/** With a smaller active share, an actor's place is noise, and its path leaves it out. */
const PLACED = 0.03;
/** So few actors are all named. */
const ALL_NAMED = 30;

export type Turn = [yaw: number, pitch: number];
type Point = [x: number, y: number];

interface Pose {
  at: number;
  lines: "truth" | "paths" | "none";
  chosen: number | undefined;
  turn: Turn;
  onTurn(yaw: number, pitch: number): void;
}

/** The few whose paths are drawn. Without a corner for it, falling silent is no path. */
export function movers({ fitted, details: { survey } }: Ended) {
  const changes =
    survey.space.roles.length < fitted.roles.length && hasInactive(fitted) ? survey.switches : survey.changes;
  return changes.slice(0, PATHS).map(({ actor }) => actor);
}

export function simplex({ fitted, details }: Ended, { at, lines, chosen, turn, onTurn }: Pose): Chart {
  return (room) => {
    const [{ width, height, em }, { frame, roles, actors, times, overTime }] = [room, fitted];
    const { ink, muted, rule, paper, empty } = palette.value;
    const { space } = details.survey;
    const [solid, line, count] = [space.roles.length === 4, space.roles.length === 2, actors.length];
    const [yaw, pitch] = solid ? turn : [0, 0];
    const [cosYaw, sinYaw, cosPitch, sinPitch] = [Math.cos(yaw), Math.sin(yaw), Math.cos(pitch), Math.sin(pitch)];
    // A solid must fit however it is turned about its upright axis, without a change of size.
    const reach = (8 ** 0.5 / 3) * Math.abs(sinPitch);
    const [low, high] = solid
      ? [Math.min(cosPitch, -cosPitch / 3 - reach), Math.max(cosPitch, -cosPitch / 3 + reach)]
      : (extent(space.corners, ([, y]) => y) as Point);
    const across = width / 2 - (line ? 2.6 : width < 36 * em ? 1.5 : 7) * em;
    const scale = line ? across : Math.min(across, (height - 4.2 * em) / (high - low));
    // On a line, height is free to show each actor's links.
    const [fewest, busiest] = extent(frame.degrees) as Point;
    const lifted = scaleLog(
      [Math.max(1, fewest), Math.max(2, fewest + 1, busiest)],
      [height - 3.6 * em, 1.6 * em],
    ).clamp(true);
    function project(values: ArrayLike<number>, from = 0, actor?: number): Point {
      const [x, y, z] = [values[from]!, values[from + 1]!, values[from + 2]!];
      const up = y * cosPitch - (z * cosYaw - x * sinYaw) * sinPitch;
      const down = height / 2 - scale * (up - (low + high) / 2);
      const level = line ? (actor === undefined ? height - 2 * em : lifted(frame.degrees[actor]!)) : down;
      return [width / 2 + scale * (x * cosYaw + z * sinYaw), level];
    }
    const placeOf = (actor: number, t = at, values = details.places) => project(values, 4 * (t * count + actor), actor);
    const [corners, points] = [
      space.corners.map((corner) => project(corner)),
      range(count).map((actor) => placeOf(actor)),
    ];
    const sized = space.roles.length < roles.length && hasInactive(fitted);
    const largest = (sized ? 1.7 : 1) * Math.max(1.2, Math.min(0.42 * em, (4.6 * em) / Math.sqrt(count)));
    const radius = (actor: number) => Math.max(1.2, largest * Math.sqrt(details.places[4 * (at * count + actor) + 3]!));
    const byCorner = space.roles.map((): number[] => []);
    for (let actor = 0; actor < count; actor++) {
      const mix = sharesOf(frame, at, actor);
      byCorner[maxIndex(space.roles, (role) => mix[role])]!.push(actor);
    }

    function drawFrame(pen: Pen) {
      if (line) {
        const [left, right] = [corners[0]![0], corners[1]![0]];
        for (const links of lifted
          .ticks()
          .filter((tick) => Number.isInteger(tick) && (busiest < 10 * fewest || /^[125]0*$/.test(String(tick))))) {
          pen.rect(left, Math.round(lifted(links)), right - left, 1, { fill: empty });
          pen.text(whole(links), left - 0.6 * em, lifted(links), { size: 0.75 * em, fill: muted, align: "right" });
        }
        pen.path(`M${corners.join("L")}M${width / 2},${em}V${corners[0]![1]}`, { stroke: rule, width: 1.5 });
      } else if (solid) {
        const faces = range(4).map((apart) => `M${corners.filter((_, corner) => corner !== apart).join("L")}Z`);
        for (const face of faces) pen.path(face, { fill: empty, opacity: 0.35 });
        pen.path(faces.join(""), { stroke: rule, width: 2 });
      } else {
        pen.path(`M${corners.join("L")}Z`, { fill: empty });
        // From the middle to each side: the borders between the roles' own parts.
        const borders = corners.map(([x, y], corner) => {
          const next = corners[(corner + 1) % corners.length]!;
          return `M${project([0, 0, 0])}L${(x + next[0]) / 2},${(y + next[1]) / 2}`;
        });
        pen.path(borders.join(""), { stroke: paper, width: 2 });
        pen.path(`M${corners.join("L")}Z`, { stroke: rule });
      }
    }

    /** Returns where the corners' names stand. */
    function drawCorners(pen: Pen) {
      const centre = project([0, 0, 0]);
      return corners.map(([x, y], corner): Taken => {
        const { name, line: stroke } = roles[space.roles[corner]!]!;
        pen.circle(x, y, 0.62 * em, { stroke, width: 2.5 });
        const side = !line && width >= 36 * em && Math.abs(x - centre[0]) > 0.3 * scale ? Math.sign(x - centre[0]) : 0;
        const [size, most] = [0.95 * em, side ? (side < 0 ? x : width - x) - em : Math.min(10 * em, 0.3 * width)];
        const half = Math.min(most, textWidth(name, size, true)) / 2;
        const middle = Math.min(width - half, Math.max(half, x + side * (em + half)));
        const level = side ? y : y + (!line && y < centre[1] - 0.3 * scale ? -1.35 : 1.35) * em;
        pen.text(name, middle, level, { size, fill: ink, bold: true, halo: paper, align: "center", room: most });
        return [middle, level, half];
      });
    }

    function drawTruth(pen: Pen) {
      const truths = range(count).map((actor) => placeOf(actor, at, details.true_places));
      pen.path(truths.map((truth, actor) => `M${truth}L${points[actor]}`).join(""), { stroke: muted, opacity: 0.6 });
      for (const truth of truths) pen.circle(...truth, 0.5 * largest, { fill: paper, stroke: muted });
    }

    const placedIn = (actor: number) =>
      range(times.length).filter((t) => t === at || details.places[4 * (t * count + actor) + 3]! >= PLACED);

    function drawPath(pen: Pen, actor: number, strong: boolean) {
      const steps = placedIn(actor).map((t) => placeOf(actor, t));
      const [stroke, opacity] = [strong ? ink : muted, strong ? 1 : 0.7];
      pen.path(`M${steps.join("L")}`, { stroke, opacity, width: strong ? 2 : 1.2 });
      if (steps.length <= 60)
        for (const step of steps) pen.circle(...step, strong ? 2.5 : 1.6, { fill: stroke, opacity });
      pen.circle(...points[actor]!, radius(actor) + 2, { stroke, width: strong ? 2.5 : 1.5 });
    }

    const label = (actor: number): Label => ({
      text: actors[actor]!,
      x: points[actor]![0],
      y: points[actor]![1],
      clear: radius(actor) + 3,
      bold: actor === chosen,
    });
    return {
      draw(pen) {
        drawFrame(pen);
        if (lines === "truth") drawTruth(pen);
        byCorner.forEach((members, corner) => {
          const round = { fill: roles[space.roles[corner]!]!.line, stroke: paper, width: 0.6, opacity: 0.85 };
          const square = { fill: round.fill, opacity: 0.6 };
          for (const actor of members) {
            const [[x, y], size] = [points[actor]!, radius(actor)];
            if (count > MOST_ROUND) pen.rect(x - size, y - size, 2 * size, 2 * size, square);
            else pen.circle(x, y, size, round);
          }
        });
        const followed = lines === "paths" && chosen === undefined ? movers({ fitted, details }) : [];
        for (const actor of followed) drawPath(pen, actor, false);
        const labels = (count <= ALL_NAMED ? range(count).filter((actor) => actor !== chosen) : followed).map(label);
        if (chosen !== undefined) {
          drawPath(pen, chosen, true);
          const steps = overTime
            ? placedIn(chosen).filter((_, step, all) => step % Math.ceil(all.length / NAMED_STEPS) === 0)
            : [];
          const dates = steps.map((t) => ({
            text: times[t]!,
            x: placeOf(chosen, t)[0],
            y: placeOf(chosen, t)[1],
            clear: 3,
          }));
          labels.unshift(label(chosen), ...dates);
        }
        const dots = count <= ALL_NAMED ? points.map(([x, y]): Taken => [x, y, largest]) : [];
        drawLabels(pen, labels, room, [...drawCorners(pen), ...dots]);
      },
      spots: {
        count,
        indexAt: nearest(count, (actor) => points[actor]!, em),
        get: (actor) => ({
          x: points[actor]![0],
          y: points[actor]![1],
          lines: mixLines(fitted, at, actor),
          outline: (pen) => drawPath(pen, actor, true),
          choose: () => (chosenNode.value = actor === chosen ? undefined : actor),
        }),
      },
      drag: solid ? (_x, _y, dx, dy) => onTurn(dx / scale, dy / scale) : undefined,
      key({ key, shiftKey }) {
        const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key];
        if (!solid || !shiftKey || !step) return false;
        onTurn(0.15 * step[0]!, 0.15 * step[1]!);
        return true;
      },
    };
  };
}
