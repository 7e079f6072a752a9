// In WebKit, the workers of a page that is opened from disk can read no blob. Those of a sandboxed frame can.
import type { Endpoint } from "comlink";

export interface Spawned extends Endpoint {
  terminate(): void;
}

/** The frame's script. It starts the worker, and passes on its messages and its errors. */
const RELAY = `onmessage = ({ data: script, ports: [messages, errors] }) => {
  const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
  messages.onmessage = ({ data, ports }) => worker.postMessage(data, ports);
  worker.onmessage = ({ data, ports }) => messages.postMessage(data, ports);
  worker.onerror = ({ message }) => errors.postMessage(message);
};`;

export function framedWorker(address: string, onError: (message: string) => void): Spawned {
  const [messages, errors, frame] = [new MessageChannel(), new MessageChannel(), document.createElement("iframe")];
  errors.port1.addEventListener("message", ({ data }) => onError(data));
  errors.port1.start();
  frame.hidden = true;
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = `<script src="data:text/javascript,${encodeURIComponent(RELAY)}"></script>`;
  frame.addEventListener("load", () => {
    const script = `importScripts(${JSON.stringify(address)});`;
    frame.contentWindow!.postMessage(script, "*", [messages.port2, errors.port2]);
  });
  document.body.append(frame);
  return Object.assign(messages.port1, { terminate: () => frame.remove() });
}
