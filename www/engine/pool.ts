// Further workers for the starts of a triclustering. They work only while the fit is stepped, so a pause holds them too.
import { wrap } from "comlink";
import type { Remote } from "comlink";
import type { Pooled } from "./pooled";
import type { Scripts, Source } from "./protocol";
import type { Job, Round } from "./start";
import { starter } from "./starter";

const MOST_BYTES = 1e9;
/** A search needs about as much again as its events do, and every worker has a heap and code of its own. */
const bytesToSearch = (bytesOfEvents: number) => 2 * bytesOfEvents + 64e6;
/** With a second stint queued, a worker does not idle while its answer to the first waits to be read. */
const STINTS_AHEAD = 2;

/** What it takes to start workers that have the same events. */
export interface Supplies {
  scripts: Scripts;
  source: Source;
  /** The memory of the worker that has read them. */
  memory: WebAssembly.Memory;
}

interface Member {
  worker: Worker;
  remote: Remote<Pooled>;
  opened: Promise<void>;
  start?: number;
  stints: number;
}

export class Pool {
  private readonly members = new Set<Member>();
  /** Rounds wait here until they are taken, so that a paused or stopped result stays as it is. */
  private readonly rounds: Round[] = [];
  private resolve = () => {};
  private next: Promise<void> | undefined;

  /** Takes starts from `unclaimed`, and puts back those of a worker that fails. */
  constructor(
    { scripts, source, memory }: Supplies,
    private readonly job: Job,
    private readonly unclaimed: number[],
  ) {
    const affordable = Math.floor(MOST_BYTES / bytesToSearch(memory.buffer.byteLength));
    const further = Math.min(unclaimed.length, (navigator.hardwareConcurrency || 1) - 1, affordable - 1);
    while (this.members.size < further) {
      const worker = new Worker(starter(scripts.pooled));
      const remote = wrap<Pooled>(worker);
      const member = { worker, remote, opened: remote.open(scripts.core, source), stints: 0 };
      worker.addEventListener("error", (event) => {
        event.preventDefault();
        this.lose(member, event.message);
      });
      this.members.add(member);
      this.assign(member);
    }
  }

  /** The next round that has come in. Once there are none left, the workers are given more to do. */
  take() {
    if (this.rounds.length === 0) for (const member of this.members) this.feed(member);
    return this.rounds.shift();
  }

  /** Resolves at the next news, or is undefined if there is something to do already. */
  news() {
    const busy = this.members.size > 0 && [...this.members].every(({ stints }) => stints === STINTS_AHEAD);
    if (!busy || this.rounds.length > 0) return undefined;
    return (this.next ??= new Promise((resolve) => (this.resolve = resolve)));
  }

  close() {
    for (const member of this.members) this.dismiss(member);
  }

  private wake() {
    this.next = undefined;
    this.resolve();
  }

  private assign(member: Member) {
    const start = (member.start = this.unclaimed.shift());
    if (start === undefined) return this.dismiss(member);
    member.opened.then(() => member.remote.begin(this.job, start)).catch((cause) => this.lose(member, cause));
  }

  private feed(member: Member) {
    for (; member.stints < STINTS_AHEAD; member.stints++) {
      member.opened
        .then(() => member.remote.work())
        .then((rounds) => this.hear(member, rounds))
        .catch((cause) => this.lose(member, cause));
    }
  }

  private hear(member: Member, rounds: Round[]) {
    if (!this.members.has(member)) return;
    member.stints--;
    this.rounds.push(...rounds);
    if (rounds.at(-1)?.progress.stop) this.assign(member);
    this.wake();
  }

  /** A file that has changed on disk, or a lack of memory, costs time and not the result. */
  private lose(member: Member, cause: unknown) {
    if (!this.members.has(member)) return;
    console.warn("A worker of the pool failed, so another runs its start.", cause);
    if (member.start !== undefined) this.unclaimed.push(member.start);
    this.dismiss(member);
  }

  private dismiss(member: Member) {
    member.worker.terminate();
    this.members.delete(member);
    this.wake();
  }
}
