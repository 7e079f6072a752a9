// The loop around a fit. The clock decides when to report and to listen, and never what the fit does.
import { breathe, SLICE_MS } from "./breathe";
import type { Fit } from "./fit";
import type { Command, CostPoint, Phase, Update } from "./protocol";

/** Drawing competes with fitting for the processor, so a fit that ends at once is drawn once. */
const FIRST_UPDATE_MS = 50;
const UPDATE_MS = 150;
/** A picture is made only after this many times its own cost has gone into fitting. */
const WORK_PER_PICTURE = 12;

export class Runner<Frame> {
  private phase: Phase = "paused";
  /** While stepping, the round at which to pause again. */
  private goal = Infinity;
  private looping = false;
  private round = -1;
  private costs: CostPoint[] = [];
  private marked: number | undefined;
  private unanswered = 0;
  private nextUpdate = 0;
  private nextPicture = 0;
  /** The cost at the last picture. Once the first round is over, the same cost means the same picture. */
  private pictured: number | undefined;

  constructor(
    readonly fit: Fit<Frame>,
    private readonly report: (update: Update<Frame>) => Promise<void>,
    private readonly fail: (thrown: unknown) => void,
  ) {}

  /** A fit that begins paused still runs as far as its first picture. */
  begin(paused: boolean) {
    performance.clearMarks("cost");
    const { cost } = this.record();
    if (paused && cost !== undefined) return this.publish(true);
    this.nextUpdate = performance.now() + FIRST_UPDATE_MS;
    this.enter(paused ? "step" : "play");
    this.loop().catch(this.fail);
  }

  command(command: Command) {
    if (this.phase === "finished" || this.phase === "stopped") return;
    this.enter(command);
    if (command !== "step") this.publish(true);
    if (!this.looping) this.loop().catch(this.fail);
  }

  private enter(command: Command) {
    this.goal =
      command === "step" ? (this.phase === "running" && this.goal < Infinity ? this.goal : this.round) + 1 : Infinity;
    this.phase = ({ pause: "paused", stop: "stopped", play: "running", step: "running" } as const)[command];
  }

  free() {
    this.phase = "stopped";
    this.fit.free();
  }

  private async loop() {
    this.looping = true;
    while (this.phase === "running") {
      this.work();
      const now = performance.now();
      if (this.phase !== "running") this.publish(true);
      else if (this.unanswered === 0 && now >= this.nextUpdate) this.publish(now >= this.nextPicture);
      await ((this.phase === "running" && this.fit.waiting()) || breathe());
    }
    this.looping = false;
  }

  private work() {
    const until = performance.now() + SLICE_MS;
    while (this.phase === "running" && performance.now() < until) {
      const goesOn = this.fit.step();
      const { round, cost } = this.record();
      if (!goesOn) this.phase = "finished";
      else if (round >= this.goal && cost !== undefined) this.phase = "paused";
      else if (this.fit.waiting()) return;
    }
  }

  private record() {
    const progress = this.fit.progress();
    if (progress.round !== this.round && progress.cost !== undefined) this.costs.push([progress.round, progress.cost]);
    this.round = progress.round;
    // For profilers and the benchmark, which need the moment of each gain and not that of the next update.
    if (progress.cost !== this.marked) performance.mark("cost", { detail: (this.marked = progress.cost) });
    return progress;
  }

  private publish(withPicture: boolean) {
    const { phase } = this;
    const progress = this.fit.progress();
    const began = performance.now();
    let frame: Frame | undefined;
    if (phase === "finished" || phase === "stopped") {
      this.fit.end();
      frame = this.fit.result();
    } else if (withPicture && (this.pictured === undefined || progress.cost !== this.pictured)) {
      frame = this.fit.sketch();
      this.pictured = progress.round > 0 ? progress.cost : undefined;
      this.nextPicture = performance.now() + WORK_PER_PICTURE * (performance.now() - began);
    }
    this.nextUpdate = performance.now() + UPDATE_MS;
    this.unanswered++;
    void this.report({ phase, progress, costs: this.costs.splice(0), frame }).finally(() => this.unanswered--);
  }
}
