// What differs between Node and browsers.

/** Node's files. Asking for them at run time keeps a browser's bundler from looking for them. */
export const fs = globalThis.process?.getBuiltinModule?.("node:fs");

/** How long the core computes before other tasks get their turn. */
export const SLICE_MS = 10;

/** Lets other tasks run. A timer would idle for up to 4 ms each time, and a port left open would keep Node alive. */
export function giveWay() {
  return new Promise<void>((resolve) => {
    if (fs) return void setImmediate(resolve);
    const { port1, port2 } = new MessageChannel();
    port1.addEventListener("message", () => resolve(port1.close()));
    port1.start();
    port2.postMessage(null);
  });
}
