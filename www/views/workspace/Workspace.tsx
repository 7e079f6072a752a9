import { useState } from "preact/hooks";
import { openLens } from "../../state/fitting";
import { hasEvents, lens, openRun } from "../../state/store";
import type { Data } from "../../state/store";
import { lazy } from "../../widgets/onDemand";
import { Groups } from "../groups/Groups";
import { Notices } from "../reading/Notices";
import { ReadingStrip } from "../reading/ReadingStrip";
import { Controls, DownloadButton } from "./Controls";
import { ExportMenu } from "./ExportMenu";
import { SettingsPanel } from "./SettingsPanel";
import { Tabs } from "./Tabs";

const Roles = lazy(async () => (await import("../roles/Roles")).Roles);

// On its own, so that a fit's updates do not reset a setting that is half typed.
function Panel({ data }: { data: Data }) {
  const failure = openRun.value?.failure;
  return (
    <section id="panel" role="tabpanel" aria-labelledby={`tab-${lens.value}`}>
      {failure && (
        <div class="problem">
          <p role="alert">{failure}</p>
        </div>
      )}
      {lens.value === "groups" ? <Groups data={data} /> : <Roles data={data} />}
    </section>
  );
}

export function Workspace({ data }: { data: Data }) {
  const [showsSettings, setShowsSettings] = useState(false);
  return (
    <>
      {hasEvents.value ? (
        <>
          <ReadingStrip data={data} />
          <Notices data={data} />
        </>
      ) : (
        <p class="strip note">
          <strong>{data.input.name}</strong> A saved result, without its events.
        </p>
      )}
      <div class="toolbar">
        <Tabs open={lens.value} onOpen={openLens} />
        {hasEvents.value && <Controls />}
        <button
          hidden={!hasEvents.value}
          aria-expanded={showsSettings}
          onClick={() => setShowsSettings(!showsSettings)}
        >
          Settings
        </button>
        <ExportMenu data={data} />
        <DownloadButton />
      </div>
      {showsSettings && hasEvents.value && <SettingsPanel clock={data.summary.clock} />}
      <Panel data={data} />
      {data.input.credit && <p class="note credit">{data.input.credit}</p>}
    </>
  );
}
