// The service worker. The build puts VERSION and FILES before this text.
//
// A new version waits until every tab of the old one has closed, so an open tab keeps all of its own files.
/* global VERSION, FILES */
const FAMILY = `blocktide ${registration.scope} `;
const [OWN, GALLERY] = [FAMILY + VERSION, `${FAMILY}gallery`];

async function install() {
  // The page itself has no hash in its name, so the browser's copy of it may be an old one.
  const requests = FILES.map((file) => new Request(file, { cache: file === "./" ? "reload" : "default" }));
  await (await caches.open(OWN)).addAll(requests);
  const listed = await fresh(new Request("gallery.json"))
    .then((response) => response.json())
    .catch(() => ({}));
  const tables = [listed.datasets ?? []].flat().flatMap(({ files, details }) => [files, details].flat());
  await Promise.allSettled(tables.filter(Boolean).map((table) => fresh(new Request(table))));
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== OWN && name !== GALLERY);
  await Promise.all([...old.map((name) => caches.delete(name)), clients.claim()]);
}

/** A lecturer's files can change without a new version, so their copies are only for when the site is out of reach. */
async function fresh(request) {
  const cache = await caches.open(GALLERY);
  try {
    const response = await fetch(request);
    if (response.status === 200) await cache.put(request, response.clone()).catch(() => {});
    return response;
  } catch {
    return (await cache.match(request)) ?? Response.error();
  }
}

async function respond(request) {
  const address = request.url.replace(/[?#].*/s, "").replace(/\/index\.html$/, "/");
  const own = await caches.match(address, { cacheName: OWN, ignoreVary: true });
  return own ?? (request.mode === "navigate" ? fetch(request) : fresh(request));
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(registration.scope)) event.respondWith(respond(request));
});
