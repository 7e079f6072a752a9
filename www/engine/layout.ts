// One layout for all snapshots, so that an actor stays where it is while time moves.
import { extent } from "d3-array";
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import type { RolesNetwork } from "../wasm/blocktide";

/** More pies than this cannot be told apart on a screen. */
export const MOST_LAID_OUT = 250;
/** The layout's width, where its height is 1. */
const WIDTH = 1.9;

export interface LaidOut extends RolesNetwork {
  /** Across and down, from 0 to 1. */
  places: [number, number][];
  /** The radius that each actor has to itself, as a share of the width and of the height. */
  room: [number, number];
}

/** It is the same every time, since d3-force starts from a spiral and has a fixed stream of random numbers. */
export function laidOut(network: RolesNetwork): LaidOut {
  const nodes = network.actors.map(() => ({ x: NaN, y: NaN }));
  const ties = network.ties.map(([source, target]) => ({ source, target }));
  forceSimulation(nodes)
    .stop()
    .force("ties", forceLink(ties).distance(24))
    .force("apart", forceManyBody().strength(-70))
    .force("across", forceX().strength(0.06))
    .force("down", forceY().strength(0.06 * WIDTH))
    .tick(300);
  function stretch(width: number) {
    const [x, y] = (["x", "y"] as const).map((axis) => {
      const [least = 0, most = 0] = extent(nodes, (node) => node[axis]);
      return (value: number) => (most > least ? (value - least) / (most - least) : 0.5);
    });
    for (const node of nodes) Object.assign(node, { x: width * x!(node.x), y: y!(node.y), vx: 0, vy: 0 });
  }
  const radius = Math.min(0.06, 0.33 / Math.sqrt(nodes.length));
  for (let pass = 0; pass < 3; pass++) {
    stretch(WIDTH);
    forceSimulation(nodes).stop().force("room", forceCollide(radius)).tick(25);
  }
  stretch(1);
  return { ...network, places: nodes.map(({ x, y }) => [x, y]), room: [radius / WIDTH, radius] };
}
