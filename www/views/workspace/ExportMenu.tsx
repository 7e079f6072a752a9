import { useState } from "preact/hooks";
import type { Lens } from "../../engine/protocol";
import type { Table } from "../../engine/results";
import { saveExport } from "../../state/exports";
import { hasEvents, lens, loading } from "../../state/store";
import type { Data } from "../../state/store";
import { subjects } from "../../state/subject";
import { Menu } from "../../widgets/Menu";
import { lazy } from "../../widgets/onDemand";

const ExportMethods = lazy(async () => (await import("./ExportMethods")).ExportMethods);

const TABLES: Record<Lens, [Table, string][]> = {
  groups: [
    ["members", "Members of each group"],
    ["cells", "Events between groups"],
    ["periods", "Periods and their events"],
  ],
  roles: [
    ["memberships", "Memberships with intervals"],
    ["compatibility", "Compatibility of roles"],
  ],
};

/** The result at the detail on show, with the user's names. */
export function ExportMenu({ data }: { data: Data }) {
  const [showsMethods, setShowsMethods] = useState(false);
  const ready = !loading.value && subjects[lens.value].value !== undefined;
  return (
    <div class="export">
      <Menu label="Export" disabled={!ready}>
        {TABLES[lens.value].map(([table, text]) => (
          <button key={table} onClick={() => void saveExport(table)}>
            {text} <span class="note">CSV</span>
          </button>
        ))}
        <button disabled={!hasEvents.value} onClick={() => void saveExport()}>
          Network for Gephi <span class="note">GEXF</span>
        </button>
        <button disabled={!hasEvents.value} onClick={() => setShowsMethods(true)}>
          Methods paragraph…
        </button>
      </Menu>
      {ready && showsMethods && <ExportMethods data={data} onClose={() => setShowsMethods(false)} />}
    </div>
  );
}
