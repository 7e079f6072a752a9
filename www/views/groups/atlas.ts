// Nodes at their places, on one map or on one for each period.
import type { Signal } from "@preact/signals";
import { bisectLeft, cumsum, max, sort, ticks } from "d3-array";
import { geoAzimuthalEqualArea, geoCentroid, geoDistance, geoEqualEarth, geoPath } from "d3-geo";
import { palette } from "../../figure/colours";
import { panels } from "../../figure/panels";
import { textWidth } from "../../figure/pen";
import type { Box, Pen } from "../../figure/pen";
import { nearest } from "../../figure/scene";
import type { Chart } from "../../figure/scene";
import { steering } from "../../figure/window";
import type { Window } from "../../figure/window";
import { rough } from "../../words/numbers";
import { outlines } from "./outlines";

type Point = [number, number];

const EARTH_KM = 6371;
export const MAP_LIMITS = { least: 1 / 256, margin: 1.5 };

interface Site {
  place: Point;
  events: number;
  /** Written beside it, if there is room. */
  label?: string;
}

export interface Layer {
  title?: string;
  colourOf(site: number): string;
  lines(site: number): string[];
  flows: { from: Point; to: Point; weight: number }[];
}

interface Atlas {
  sites: Site[];
  layers: Layer[];
  window: Signal<Window>;
  isChosen(site: number): boolean;
  choose(site: number): void;
}

export const centreOf = (places: Point[]) => geoCentroid({ type: "MultiPoint", coordinates: places });

/** A projection about the sites, and the box that holds most of them. A few far ones would shrink the rest to a speck. */
export function survey(sites: Site[]) {
  const centre = centreOf(sites.map(({ place }) => place));
  const outward = sort(sites, ({ place }) => geoDistance(centre, place));
  const within = cumsum(outward, ({ events }) => events);
  const reach = geoDistance(
    centre,
    outward[Math.max(sites.length >> 1, bisectLeft(within, 0.95 * within.at(-1)!))]!.place,
  );
  // The edge is the first clear gap beyond the bulk of the traffic.
  const distances = outward.map(({ place }) => geoDistance(centre, place));
  const edge = distances.findIndex((distance, at) => distance > reach && distance - distances[at - 1]! > 0.15 * reach);
  const near = outward.slice(0, edge < 0 || sites.length < 20 ? undefined : edge).map(({ place }) => place);
  const projection = () =>
    reach > 0.9 ? geoEqualEarth() : geoAzimuthalEqualArea().rotate([-centre[0], -centre[1]]).clipAngle(120);
  const unit = projection().scale(1).translate([0, 0]);
  const [low, high] = geoPath(unit).bounds({ type: "MultiPoint", coordinates: near });
  const [across, down] = [0, 1].map((axis) => Math.max(high[axis]! - low[axis]!, 1e-4)) as Point;
  return {
    projection,
    unit,
    across,
    down,
    middle: [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2] as Point,
    beyond: sites.length - near.length,
  };
}

function drawFlow(pen: Pen, [x, y]: Point, [toX, toY]: Point, width: number) {
  const length = Math.hypot(toX - x, toY - y);
  if (length < 4 * width + 8) return;
  const via: Point = [(x + toX) / 2 + 0.15 * (toY - y), (y + toY) / 2 - 0.15 * (toX - x)];
  const head = (5 + 1.8 * width) / Math.hypot(toX - via[0], toY - via[1]);
  const [dx, dy] = [(toX - via[0]) * head, (toY - via[1]) * head];
  const [shaft, tip] = [
    `M${x},${y}Q${via} ${toX - dx},${toY - dy}`,
    `M${toX},${toY}l${-dx + 0.6 * dy},${-dy - 0.6 * dx}l${-1.2 * dy},${1.2 * dx}Z`,
  ];
  const { ink, paper } = palette.value;
  pen.path(shaft + tip, { stroke: paper, width: width + 2, opacity: 0.7 });
  pen.path(shaft, { stroke: ink, width });
  pen.path(tip, { fill: ink });
}

export function atlas({ sites, layers, window, isChosen, choose }: Atlas, land: ReturnType<typeof survey>): Chart {
  const view = window.value;
  const flat = sites.map(({ place }) => land.unit(place)!);
  const order = [...sites.keys()].sort((a, b) => sites[b]!.events - sites[a]!.events);
  const busiest = max(sites, ({ events }) => events)!;
  return (room) => {
    const { em } = room;
    const { ink, muted, paper, empty, inactive } = palette.value;
    const whole = { left: 0, top: 0, width: room.width, height: room.height };
    const { boxes, indexAt } =
      layers.length > 1 ? panels(layers.length, room, land.across / land.down) : { boxes: [whole], indexAt: () => 0 };
    const { width, height } = boxes[0]!;
    const scale = (0.92 * Math.min(width / land.across, height / land.down)) / view.size;
    const shift: Point = [
      ((0.5 - view.x) * width) / view.size - scale * land.middle[0],
      ((0.5 - view.y) * height) / view.size - scale * land.middle[1],
    ];
    const projection = land
      .projection()
      .scale(scale)
      .translate(shift)
      .clipExtent([
        [-2, -2],
        [width + 2, height + 2],
      ]);
    const points = flat.map(([x, y]): Point => [shift[0] + scale * x, shift[1] + scale * y]);
    const visible = order.filter(
      (site) => points[site]![0] > 0 && points[site]![0] < width && points[site]![1] > 0 && points[site]![1] < height,
    );
    const largest = Math.min(1.1 * em, 0.42 * Math.sqrt((width * height) / (visible.length + 40)));
    const radius = (site: number) => Math.max(1.5, 0.22 * largest, largest * Math.sqrt(sites[site]!.events / busiest));
    const kilometres = (EARTH_KM * width) / scale;
    const within = (pen: Pen, { left, top }: Box, draw: () => void) =>
      pen.moved(left, top, () => pen.clipped({ left: 0, top: 0, width, height }, draw));

    function drawLabels(pen: Pen) {
      const [size, taken] = [0.78 * em, [] as [number, number, number][]];
      for (const site of visible.filter((each) => sites[each]!.label).slice(0, 24)) {
        const [[x, y], label] = [points[site]!, sites[site]!.label!];
        const half = textWidth(label, size, true) / 2;
        const at = [Math.max(half + 2, Math.min(width - half - 2, x)), y - radius(site) - 0.6 * size, half] as [
          number,
          number,
          number,
        ];
        if (
          at[1] < size / 2 ||
          taken.some((other) => Math.abs(other[1] - at[1]) < 1.2 * size && Math.abs(other[0] - at[0]) < other[2] + half)
        )
          continue;
        taken.push(at);
        pen.text(label, at[0], at[1], { size, bold: true, fill: ink, halo: paper, align: "center" });
      }
    }

    function drawScale(pen: Pen) {
      if (kilometres > 12_000) return;
      const length = ticks(0, kilometres, 6)[1]!;
      const end = 0.6 * em + (width * length) / kilometres;
      pen.path(`M${0.6 * em},${height - em}v4H${end}v-4`, { stroke: muted });
      pen.text(length < 1 ? `${rough(1000 * length)} m` : `${rough(length)} km`, end + 4, height - 0.85 * em, {
        size: 0.75 * em,
        fill: muted,
        halo: paper,
      });
    }

    const countries = outlines(kilometres);
    const borders = geoPath(projection).digits(1)({ type: "FeatureCollection", features: countries });
    const closest = nearest(visible.length, (at) => points[visible[at]!]!, 1.5 * em);
    return {
      draw(pen) {
        layers.forEach(({ title, colourOf, flows }, at) => {
          const box = boxes[at]!;
          if (title)
            pen.text(title, box.left, box.top - 0.65 * em, { size: 0.85 * em, bold: true, fill: ink, room: width });
          within(pen, box, () => {
            if (borders) pen.path(borders, { fill: empty, stroke: inactive });
            pen.rect(0, 0, width, height, { stroke: inactive });
            for (const site of visible)
              pen.circle(...points[site]!, radius(site), { fill: colourOf(site), stroke: muted, width: 0.4 });
            for (const { from, to, weight } of flows)
              drawFlow(pen, projection(from)!, projection(to)!, 1 + 0.3 * em * weight * Math.min(1, width / (25 * em)));
            if (layers.length === 1) drawLabels(pen);
            if (at === 0) drawScale(pen);
          });
        });
      },
      mark(pen) {
        const chosen = visible.filter(isChosen);
        for (const box of boxes)
          within(pen, box, () =>
            chosen.forEach((site) => pen.circle(...points[site]!, radius(site) + 1, { stroke: ink, width: 1.5 })),
          );
      },
      spots: {
        count: boxes.length * visible.length,
        indexAt(x, y) {
          const panel = indexAt(x, y);
          const at = panel === undefined ? undefined : closest(x - boxes[panel]!.left, y - boxes[panel]!.top);
          return at === undefined ? undefined : panel! * visible.length + at;
        },
        get(index) {
          const [panel, site] = [Math.floor(index / visible.length), visible[index % visible.length]!];
          const [x, y] = [boxes[panel]!.left + points[site]![0], boxes[panel]!.top + points[site]![1]];
          return {
            x,
            y,
            lines: layers[panel]!.lines(site),
            outline: (pen) => pen.circle(x, y, radius(site) + 3, { stroke: palette.value.mark, width: 2 }),
            choose: () => choose(site),
          };
        },
      },
      ...steering(window, boxes[0]!, MAP_LIMITS),
      zoom(x, y, factor) {
        steering(window, boxes[indexAt(x, y) ?? 0]!, MAP_LIMITS).zoom!(x, y, factor);
      },
    };
  };
}
