// One start of a triclustering, which any worker with the same events runs to the same result.
import type { Dataset, Solution, Grid, GroupsSearch, GroupsSettings, Progress } from "../wasm/blocktide";

export interface Job {
  settings: Required<GroupsSettings>;
  /** The earlier result that the search goes on from. */
  from?: Grid;
}

/** Where a start stands after a round. */
export interface Round {
  start: number;
  progress: Progress;
  /** Left out unless it is better than the last one. */
  found: Solution | undefined;
}

export class Start {
  readonly search: GroupsSearch;
  private rounds = 0;
  private cost: number | undefined;

  constructor(
    dataset: Dataset,
    { settings, from }: Job,
    readonly index: number,
  ) {
    this.search = from ? dataset.resumeGroups(settings, index, from) : dataset.searchGroups(settings, index);
  }

  /** Does one short piece of work, and tells of the round if that ended it. */
  step(): Round | undefined {
    this.search.step();
    const progress = this.search.progress();
    if (progress.round === this.rounds && !progress.stop) return undefined;
    const found = progress.cost === this.cost ? undefined : this.search.found();
    [this.rounds, this.cost] = [progress.round, progress.cost];
    return { start: this.index, progress, found };
  }
}
