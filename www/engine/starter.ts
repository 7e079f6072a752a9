const starters = new Map<string, string>();

/**
 * The address from which to start the worker whose script is at `address`. A worker started from its own address
 * escapes the page's content security policy. One started from a blob inherits it.
 */
export function starter(address: string) {
  const script = new Blob([`importScripts(${JSON.stringify(address)});`], { type: "text/javascript" });
  if (!starters.has(address)) starters.set(address, URL.createObjectURL(script));
  return starters.get(address)!;
}
