#!/usr/bin/env node
// Serves the built site to this machine alone.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { parseArgs } from "node:util";
import sirv from "sirv";

const HOST = "127.0.0.1";
/** A browser keeps what a page has saved by its address, so the port is the same every time. */
const PORT = "4180";
const HELP = `Serves the Blocktide page to this machine alone. Tables are read in the browser, and never sent anywhere.

Usage: blocktide-app [--port PORT]

Options:
  -p, --port PORT  The port, or 0 for any free one [default: ${PORT}]
  -h, --help       Print this help`;

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

function options() {
  try {
    const port = { type: "string", short: "p", default: PORT } as const;
    return parseArgs({ options: { port, help: { type: "boolean", short: "h" } } }).values;
  } catch (error) {
    return refuse(`${(error as Error).message}\nSee blocktide-app --help.`);
  }
}

function serve(port: string) {
  if (!/^\d+$/.test(port) || Number(port) > 65535) refuse(`“${port}” is not a port. Give a number from 0 to 65535.`);
  const site = join(import.meta.dirname, "../dist");
  const server = createServer(sirv(site, { etag: true, maxAge: 0 }));
  server.on("error", ({ code, message }: NodeJS.ErrnoException) =>
    refuse(`Port ${port} ${code === "EADDRINUSE" ? "is in use" : `failed (${message})`}. Choose another with --port.`),
  );
  server.listen(Number(port), HOST, () =>
    console.log(`Blocktide is at http://${HOST}:${(server.address() as AddressInfo).port}/ until you press Ctrl-C.`),
  );
}

const { help, port } = options();
if (help) console.log(HELP);
else serve(port);
