// What the cells of a matrix add up: events, or their weights.
import type { Summary } from "../wasm/blocktide";
import { brief, counted, whole } from "./numbers";

export interface Measure {
  /** As in "the share of the events". */
  noun: "events" | "weight";
  /** "12 events", "a weight of 3.5". */
  describe(amount: number): string;
  /** The number alone, and a shorter form of it. */
  format(amount: number): string;
  formatBriefly(amount: number): string;
}

const weights = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const briefWeights = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 2 });

export const EVENTS: Measure = {
  noun: "events",
  describe: (amount) => counted(amount, "event"),
  format: whole,
  formatBriefly: brief,
};

const WEIGHT: Measure = {
  noun: "weight",
  describe: (amount) => `a weight of ${WEIGHT.format(amount)}`,
  format: (amount) => (amount < 1000 ? weights.format(amount) : whole(amount)),
  formatBriefly: (amount) => briefWeights.format(amount),
};

export const getMeasure = (summary: Summary | undefined) => (summary?.columns.weight ? WEIGHT : EVENTS);
