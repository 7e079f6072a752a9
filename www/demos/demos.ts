import { squeezed } from "../sharing/fragment";
import type { View } from "../state/store";
import type { ReadOptions, Simulator } from "../wasm/blocktide";
import airportsUrl from "./airports.csv.gz?url";
import flightsUrl from "./flights.csv.gz?url";

export interface Demo {
  /** What links call it. */
  id: string;
  /** The fields of a link to data that is in no gallery. */
  link?: Record<string, string>;
  title: string;
  blurb: string;
  credit: string;
  picture: "blocks" | "waves" | "hubs";
  /** The addresses of tables, or a simulator that draws one. */
  source: string | string[] | Simulator;
  /** The address of a table of node details. */
  details?: string;
  options: ReadOptions;
  view: View;
}

export const demos: Demo[] = [
  {
    id: "flights",
    title: "US flights",
    blurb: "200,000 flights of 2001, folded onto one day. Hubs, regions and rush hours emerge without a map.",
    credit:
      "Data: US Bureau of Transportation Statistics, every 15th flight of January to June 2001, by way of vega-datasets.",
    picture: "hubs",
    source: flightsUrl,
    details: airportsUrl,
    options: { fold: "day" },
    view: { lens: "groups" },
  },
  {
    id: "planted",
    title: "Planted groups",
    blurb: "Four hidden groups change partners three times, under noise. See them recovered.",
    credit: "Simulated: groups of 5, 5, 10 and 20, with turning points at 20, 30 and 60.",
    picture: "blocks",
    source: { model: "planted" },
    options: {},
    view: { lens: "groups", cursor: 45 },
  },
  {
    id: "drifting",
    title: "Drifting roles",
    blurb: "A hundred actors each mix three roles, and the mix drifts over ten snapshots.",
    credit: "Simulated: 100 actors, 3 roles and 10 snapshots, with a persistence of 0.9.",
    picture: "waves",
    source: { model: "drifting", steps: 10, persistence: 0.9 },
    options: {},
    view: { lens: "roles", roles: 3 },
  },
];

/** Data from a simulator with the user's own settings. */
export function simulation(source: Simulator): Demo {
  const view: View =
    source.model === "planted" || source.model === "bursty"
      ? { lens: "groups" }
      : { lens: "roles", roles: source.model === "drifting" ? (source.roles ?? 3) : undefined };
  return {
    id: "simulation",
    link: { simulator: squeezed(source) },
    title: "Simulation",
    blurb: "",
    credit: "Simulated in the sandbox.",
    picture: "blocks",
    source,
    options: {},
    view,
  };
}
