const channel = new MessageChannel();
const waiting: (() => void)[] = [];
channel.port1.addEventListener("message", () => waiting.shift()?.());
channel.port1.start();

/** How long a worker computes before it listens again. */
export const SLICE_MS = 10;

/** Lets the page's commands in. A timer would idle for at least 4 ms each time. */
export function breathe() {
  return new Promise<void>((resolve) => {
    waiting.push(resolve);
    channel.port2.postMessage(null);
  });
}
