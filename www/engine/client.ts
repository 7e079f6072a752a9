// The page's end of the worker.
import { proxy, wrap } from "comlink";
import type { Remote } from "comlink";
// oxlint-disable-next-line import/default -- Vite makes this export.
import pooledUrl from "./pooled?worker&url";
import { isRefusal } from "./protocol";
import type { Listener } from "./protocol";
import { asset, coreParts, spawn } from "./spawn";
import type { Core } from "./worker";
// oxlint-disable-next-line import/default -- Vite makes this export.
import workerUrl from "./worker?worker&url";

export interface Listeners {
  onFit: Listener;
  onBytes(bytes: number): void;
  onCrash(engine: Engine, cause: unknown): void;
}

const scripts = { core: coreParts(), pooled: asset(pooledUrl) };

export class Engine {
  private readonly worker = spawn(workerUrl, (message) => this.crash(message));
  private readonly core = wrap<Core>(this.worker);
  private readonly ready: Promise<void>;
  /** The rejections of the calls under way, which a dead worker would never answer. */
  private readonly pending = new Set<(reason: Error) => void>();
  private started = false;
  dead = false;

  constructor(private readonly listeners: Listeners) {
    this.ready = this.core.start(scripts, proxy(listeners.onFit), proxy(listeners.onBytes));
    this.ready.then(
      () => (this.started = true),
      (thrown) => this.crash(thrown),
    );
  }

  /** Calls reach the worker in the order in which they are made. They reject with a refusal, or after a crash. */
  call<T>(ask: (core: Remote<Core>) => Promise<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      if (this.dead) throw new Error("The worker has ended.");
      this.pending.add(reject);
      // At once if it can be, so that the worker need not wait for the page to render first.
      (this.started ? ask(this.core) : this.ready.then(() => ask(this.core)))
        .then(resolve, (thrown) => (isRefusal(thrown) ? reject(thrown) : this.crash(thrown)))
        .finally(() => this.pending.delete(reject));
    });
  }

  crash(cause: unknown) {
    if (this.dead) return;
    console.error(cause);
    this.close();
    this.listeners.onCrash(this, cause);
  }

  /** Ends the worker, even in the middle of a call. */
  close() {
    this.dead = true;
    this.worker.terminate();
    for (const reject of this.pending) reject(new Error("The worker has ended."));
  }
}
