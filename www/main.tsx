import { render } from "preact";
import { App } from "./App";
import { loadGallery } from "./demos/gallery";
import { keepWork } from "./sharing/device";
import { followLinks } from "./sharing/links";
import { followManner } from "./sharing/manner";
import { recordRuns } from "./state/compare/history";
import { engine } from "./state/engine";
import { embedding } from "./state/page";
import { keepCopies } from "./state/recovery";
import { data, loading, openRun } from "./state/store";
import { rehearseFigures } from "./views/groups/rehearse";
import "./styles.css";

/** The rest of the site is fetched, for Roles and for use offline, at the first such interval at which nothing is being fitted. */
const IDLE_MS = 4000;

followLinks();
followManner();
keepWork();
keepCopies();
recordRuns();
void loadGallery();
render(<App />, document.getElementById("app")!);

// A crash has been shown by the time that this hears of it.
engine()
  .call((core) => core.rehearse("groups"))
  .then(
    (rehearsed) => rehearsed && !loading.value && !data.value && rehearseFigures(rehearsed),
    () => {},
  );

async function fetchTheRest() {
  // Without it, the site still works while it can be reached.
  if (!embedding.value) navigator.serviceWorker?.register("offline.js").catch(() => {});
  await engine().call((core) => core.rehearse("roles"));
  if (!embedding.value) await engine().call((core) => core.prefetch());
  performance.mark("fetched");
}

const idling = setInterval(() => {
  if (loading.value || openRun.value?.phase === "running") return;
  clearInterval(idling);
  fetchTheRest().catch(() => {});
}, IDLE_MS);
