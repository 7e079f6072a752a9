// The groups of one axis: who is in each, and where each lies along a side of the matrix, from 0 to 1.
import { bisectRight, cumsum, sum } from "d3-array";
import type { Clusters } from "../../wasm/blocktide";

/** Sources, or targets. */
export type Side = 0 | 1;

/** The share of a side that every group is given alike, so that a group of one can be seen and named. */
const EVEN_SHARE = { most: 0.82, each: 0.035 };

const known = new WeakMap<Clusters, Bands>();

export class Bands {
  /** Where each group starts, and where the last one ends. */
  readonly edges: Float64Array;
  /** The same, as positions in `clusters.nodes`. */
  readonly offsets: Float64Array;
  readonly count: number;
  /** The events of each group. */
  readonly events: number[];
  private groups: Map<number, number> | undefined;
  private ordered: Uint32Array | undefined;

  static of(clusters: Clusters) {
    if (!known.has(clusters)) known.set(clusters, new Bands(clusters));
    return known.get(clusters)!;
  }

  private constructor(readonly clusters: Clusters) {
    const { sizes, nodes, events } = clusters;
    const even = Math.min(EVEN_SHARE.most / sizes.length, EVEN_SHARE.each);
    this.edges = cumsum([0, ...sizes.map((size) => even + ((1 - even * sizes.length) * size) / nodes.length)]);
    this.offsets = cumsum([0, ...sizes]);
    this.count = sizes.length;
    this.events = sizes.map((_, group) => sum(events.subarray(this.offsets[group], this.offsets[group + 1])));
  }

  start = (group: number) => this.edges[group]!;
  width = (group: number) => this.edges[group + 1]! - this.edges[group]!;
  size = (group: number) => this.clusters.sizes[group]!;
  /** The most typical first. */
  members = (group: number) => this.clusters.nodes.subarray(this.offsets[group], this.offsets[group + 1]);
  firstNode = (group: number) => this.clusters.nodes[this.offsets[group]!]!;

  groupAt(place: number) {
    return Math.max(0, Math.min(this.count, bisectRight(this.edges, place)) - 1);
  }

  /** A node that is never at this end of an event has no group. */
  groupOf(node: number) {
    if (!this.groups) {
      this.groups = new Map();
      for (let group = 0; group < this.count; group++)
        for (const member of this.members(group)) this.groups.set(member, group);
    }
    return this.groups.get(node);
  }

  /** The nodes in the order of their own rows: by name and not by typicality, so that they move only when groups do. */
  get order() {
    if (!this.ordered) {
      this.ordered = this.clusters.nodes.slice();
      for (let group = 0; group < this.count; group++)
        this.ordered.subarray(this.offsets[group], this.offsets[group + 1]).sort();
    }
    return this.ordered;
  }

  /** The position in `order` of the node at a place. */
  positionAt(place: number) {
    const group = this.groupAt(place);
    const within = Math.floor(((place - this.start(group)) / this.width(group)) * this.size(group));
    return this.offsets[group]! + Math.max(0, Math.min(this.size(group) - 1, within));
  }

  /** The nodes from one place to another. */
  between(from: number, to: number) {
    return this.order.subarray(this.positionAt(from), this.positionAt(to) + 1);
  }

  /** The middle of each node's own row or column, by node. */
  places(nodes: number) {
    const places = new Float32Array(nodes);
    this.clusters.sizes.forEach((size, group) => {
      const members = this.order.subarray(this.offsets[group], this.offsets[group + 1]);
      members.forEach((node, at) => (places[node] = this.start(group) + (this.width(group) * (at + 0.5)) / size));
    });
    return places;
  }
}
