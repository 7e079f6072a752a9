// One HTML file that holds the explorer, the core and a saved analysis, and may contact nothing.
// oxlint-disable import/default -- Vite makes these exports.
import pooledUrl from "../engine/pooled?worker&url";
import { assetName, coreParts } from "../engine/spawn";
import workerUrl from "../engine/worker?worker&url";
import logo from "../logo.svg";
// As a worker's script, because Vite then bundles it whole.
import viewerUrl from "../viewer?worker&url";
import { ATLASES } from "../views/groups/outlines";

const POLICY =
  "default-src 'none'; script-src blob: data: 'wasm-unsafe-eval'; worker-src blob:; connect-src data:; img-src data:; style-src 'unsafe-inline'";

async function dataAddress(source: string | Blob, type: string) {
  const response = typeof source === "string" ? await fetch(source) : new Response(source);
  if (!response.ok) throw new Error(response.statusText);
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([await response.blob()], { type }));
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  if (reader.error) throw reader.error;
  return reader.result as string;
}

/** `contents` says in words what the file holds. */
export async function webPage(archive: Blob, title: string, contents: string, withMaps: boolean) {
  const page = document.implementation.createHTMLDocument(`${title} · Blocktide`);
  const add = (parent: Element, tag: string, attributes: Record<string, string>, text = "") => {
    const element = parent.appendChild(page.createElement(tag));
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.textContent = text;
    return element;
  };
  page.documentElement.lang = "en";
  page.head.prepend(add(page.head, "meta", { charset: "utf-8" }));
  add(page.head, "meta", { "http-equiv": "Content-Security-Policy", content: POLICY });
  add(page.head, "meta", { name: "viewport", content: "width=device-width, initial-scale=1" });
  add(page.head, "meta", { name: "color-scheme", content: "light dark" });
  add(page.head, "meta", { name: "description", content: contents });
  add(page.body, "noscript", {}, contents);
  add(page.body, "div", { id: "app" });

  const parts = Object.entries(coreParts()).filter(([name]) => !["lessons", "simulators"].includes(name));
  const assets: [url: string, type: string][] = [
    ...parts.map(([, url]): [string, string] => [url, "application/wasm"]),
    [workerUrl, "text/javascript"],
    [pooledUrl, "text/javascript"],
    [logo, "image/svg+xml"],
    ...Object.values(withMaps ? ATLASES : {}).map((url): [string, string] => [url, "application/json"]),
  ];
  const embed = (name: string, address: string) =>
    add(page.body, "script", { type: "text/plain", "data-asset": name }, address);
  for (const [url, type] of assets) embed(assetName(url), await dataAddress(url, type));
  embed("analysis", await dataAddress(archive, "application/zip"));
  add(page.body, "script", { src: await dataAddress(viewerUrl, "text/javascript;charset=utf-8") });

  // As text, because this page's own policy objects to a style element even in another document.
  const styles = [...document.styleSheets]
    .flatMap((sheet) => [...sheet.cssRules].map((rule) => rule.cssText))
    .join("\n");
  const html = page.documentElement.outerHTML.replace("</head><body>", () => `<style>${styles}</style></head><body>`);
  return new Blob(["<!doctype html>\n", html], { type: "text/html" });
}
