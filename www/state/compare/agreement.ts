// How well the groups on show, or the main roles, agree with each attribute of the nodes.
import { computed } from "@preact/signals";
import { greatest, max } from "d3-array";
import type { Attribute, Overlap } from "../../wasm/blocktide";
import { askCore } from "../engine";
import { answerTo } from "../latest";
import { data } from "../store";
import { eachLens, subjects } from "../subject";

export interface Agreement {
  attribute: Attribute;
  /** One for each axis: groups or roles in the rows, and the attribute's values in the columns. */
  overlaps: Overlap[];
}

/** An axis with one value, such as the kind of a two-mode network's sources, agrees with one group for no reason. */
export const isTelling = ({ columns }: Overlap) => columns.length > 1;
export const bestIndex = ({ overlaps }: Agreement) => max(overlaps.filter(isTelling), ({ ari }) => ari) ?? 0;

/** For each lens, the best-agreeing attribute first. */
export const agreements = eachLens((lens) => {
  const question = computed(() => (data.value?.overview.attributes.length ? subjects[lens].value : undefined));
  return answerTo(question, async (subject) => {
    const { attributes } = data.peek()!.overview;
    const axes = await askCore((core) => core.agreements(subject));
    if (!axes) return undefined;
    const all = attributes.map((attribute, at): Agreement => ({ attribute, overlaps: axes.map((axis) => axis[at]!) }));
    all.sort((a, b) => bestIndex(b) - bestIndex(a));
    return all;
  });
});

interface BestAgreement {
  attribute: string;
  ari: number;
  /** Of the nodes with a value, the share that have their group's commonest. */
  share: number;
  /** Which groups agree best: 0 for the sources', 1 for the targets'. */
  axis: number;
}

export const bestAgreement = computed(() =>
  eachLens((lens): BestAgreement | undefined => {
    const first = agreements[lens].value?.[0];
    if (!first) return undefined;
    const { attribute, overlaps } = first;
    const best = greatest(overlaps.filter(isTelling), ({ ari }) => ari);
    return best && { attribute: attribute.name, ari: best.ari, share: best.purity, axis: overlaps.indexOf(best) };
  }),
);
