// All the starts of a triclustering, shared between this worker and a pool.
import { groupStarts } from "../wasm/blocktide";
import type { Dataset, Solution, GroupsFrame, GroupsModel, Progress } from "../wasm/blocktide";
import type { Fit } from "./fit";
import { Pool } from "./pool";
import type { Supplies } from "./pool";
import { Start } from "./start";
import type { Job, Round } from "./start";

export class GroupsFit implements Fit<GroupsFrame> {
  private readonly unclaimed: number[];
  /** Where each start stands. They stay in the starts' order, so that it does not matter who ran which. */
  private readonly starts: { progress?: Progress; found?: Solution }[];
  private readonly pool: Pool | undefined;
  private own: Start | undefined;
  private latest: Progress;
  private best: GroupsModel | undefined;

  constructor(
    private readonly dataset: Dataset,
    /** Without them, every start runs here. */
    private readonly supplies: Supplies | undefined,
    private readonly job: Job,
    private rounds = 0,
  ) {
    this.starts = Array.from({ length: groupStarts(job.settings) }, () => ({}));
    this.unclaimed = [...this.starts.keys()].slice(1);
    this.own = new Start(dataset, job, 0);
    this.latest = this.own.search.progress();
    this.starts[0] = { progress: this.latest, found: this.own.search.found() };
    this.pool = supplies && new Pool(supplies, job, this.unclaimed);
  }

  step() {
    const round = this.pool?.take() ?? this.stepOwn();
    if (round) this.note(round);
    return !this.ended();
  }

  waiting() {
    return this.own || this.unclaimed.length > 0 ? undefined : this.pool?.news();
  }

  end() {
    this.pool?.close();
  }

  progress(): Progress {
    const all = this.starts.flatMap(({ progress }) => progress ?? []);
    const [count, done] = [this.starts.length, all.filter(({ stop }) => stop).length];
    const { doing } = this.latest;
    return {
      round: this.rounds,
      cost: this.cost(),
      share: all.reduce((sum, { share }) => sum + share, 0) / count,
      doing: count > 1 ? `${doing} (${done} of ${count} starts done)` : doing,
      stop: this.ended() ? (all.find(({ stop }) => stop === "effort") ?? all[0]!).stop : undefined,
    };
  }

  sketch() {
    return this.own && this.own.search.progress().cost! <= this.cost() ? this.own.search.frame() : this.result();
  }

  /** The best result so far. It lasts until the next step. */
  model() {
    const results = () => this.starts.flatMap(({ found }) => found ?? []);
    return (this.best ??= this.dataset.groupsModel(this.job.settings, results()));
  }

  result() {
    return this.model().frame();
  }

  json() {
    return this.model().json();
  }

  /** A search that goes on from the best result so far. */
  continued() {
    const settings = this.model().continueSettings();
    const from = this.dataset.grid(this.model(), settings);
    return new GroupsFit(this.dataset, this.supplies, { settings, from }, this.rounds);
  }

  free() {
    this.end();
    this.own?.search.free();
    this.best?.free();
  }

  private stepOwn() {
    if (!this.own && this.unclaimed.length > 0) this.own = new Start(this.dataset, this.job, this.unclaimed.shift()!);
    const round = this.own?.step();
    if (round?.progress.stop) {
      this.own!.search.free();
      this.own = undefined;
    }
    return round;
  }

  private note({ start, progress, found }: Round) {
    this.rounds++;
    this.starts[start] = { progress, found: found ?? this.starts[start]!.found };
    if (!progress.stop) this.latest = progress;
    if (!found) return;
    this.best?.free();
    this.best = undefined;
  }

  /** Costs under different criteria are not comparable, and the first start's criterion is the result's. */
  private cost() {
    const solutions = this.starts.flatMap(({ found }) => found ?? []);
    const { criterion } = solutions[0]!.grid.kind;
    return Math.min(...solutions.filter(({ grid }) => grid.kind.criterion === criterion).map(({ cost }) => cost));
  }

  private ended() {
    return this.starts.every(({ progress }) => progress?.stop);
  }
}
