// Answers questions about a triclustering that has ended, at the detail that is on show.
import type { Dataset, Detail, GroupsModel, HierarchyLevel, Slice } from "../wasm/blocktide";
import { breathe, SLICE_MS } from "./breathe";
import type { Simplification, Simplified } from "./protocol";

export class Explorer {
  /** The model within the limits, whose chain the slider follows. */
  private limited: { limits: string; model: GroupsModel; chain: HierarchyLevel[] } | undefined;
  private shown: { view: number; model: GroupsModel } | undefined;

  /** `whole` stays its fit's. */
  constructor(
    private readonly dataset: Dataset,
    private readonly whole: GroupsModel,
  ) {}

  /** Puts a model on show, under the number `view`. */
  simplify(view: number, { limits, merges: wanted }: Simplification): Simplified {
    const { model, chain } = this.within(limits);
    const merges = Math.min(wanted ?? model.readable(), chain.length - 1);
    const isWhole = merges === 0 && Object.values(limits).every((limit) => limit === undefined);
    return { ...this.show(view, model.after(merges), !isWhole), chain, merges };
  }

  /** Refits the model on show, and shows the result as `view`. Gives up if another is asked for meanwhile. */
  async refit(view: number, from: number) {
    if (this.shown?.view !== from) return undefined;
    const search = this.dataset.refitGroups(this.shown.model);
    let goesOn = true;
    while (goesOn && this.shown?.view === from) {
      const until = performance.now() + SLICE_MS;
      do goesOn = search.step();
      while (goesOn && performance.now() < until);
      await breathe();
    }
    const found = search.found();
    search.free();
    if (this.shown?.view !== from) return undefined;
    // The settings go only into a model's JSON, which is never this one's.
    return this.show(view, this.dataset.groupsModel({}, [found]), true);
  }

  information(view: number, slice: Slice) {
    return this.shown?.view === view ? this.shown.model.information(slice) : undefined;
  }

  changes(view: number, comparisons: [before: number | undefined, after: number][]) {
    const { model } = this.shown?.view === view ? this.shown : {};
    return model && comparisons.flatMap(([before, after]) => model.change(before, after) ?? []);
  }

  /** The model on show as `view`, or without one the full model. */
  model(view?: number) {
    return view === undefined ? this.whole : this.shown?.view === view ? this.shown.model : undefined;
  }

  assign(files: Blob[]) {
    return this.whole.assign(files);
  }

  free() {
    this.limited?.model.free();
    this.shown?.model.free();
    this.limited = this.shown = undefined;
  }

  private within(detail: Detail) {
    const limits = JSON.stringify(detail);
    if (this.limited?.limits === limits) return this.limited;
    const model = this.whole.simplified(detail);
    this.limited?.model.free();
    const kept = this.whole.informationKeptBy(model);
    const chain = model.chain().map(({ shape, information }) => ({ shape, information: kept * information }));
    return (this.limited = { limits, model, chain });
  }

  private show(view: number, model: GroupsModel, withFrame: boolean) {
    this.shown?.model.free();
    this.shown = { view, model };
    const frame = withFrame ? model.frame() : undefined;
    return { view, frame, kept: this.whole.informationKeptBy(model), findings: model.findings() };
  }
}
