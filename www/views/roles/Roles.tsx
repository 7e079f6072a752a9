import { useMemo } from "preact/hooks";
import { palette } from "../../figure/colours";
import { details, sweep } from "../../state/roles/details";
import { roleNames } from "../../state/roles/names";
import { showRoles } from "../../state/roles/view";
import { hasEvents, runs, settings } from "../../state/store";
import type { Data, Run } from "../../state/store";
import { chosenNode, rolesView } from "../../state/view";
import type { RolesView } from "../../state/view";
import type { RolesFrame } from "../../wasm/blocktide";
import { rolesFinding } from "../../words/roles";
import { Agreement } from "../compare/Agreement";
import { FitCheck } from "../compare/FitCheck";
import { Runs } from "../compare/Runs";
import { CostCurve } from "../lens/CostCurve";
import { FindingList } from "../lens/FindingList";
import { Search } from "../lens/Search";
import { ViewBar } from "../lens/ViewBar";
import { Actor } from "./Actor";
import { Changes, Turnover } from "./Changes";
import { Checks } from "./Checks";
import { Chosen } from "./Chosen";
import { findingsOf } from "./findings";
import { fittedOf } from "./fitted";
import type { Ended, Fitted } from "./fitted";
import { Flows } from "./Flows";
import { Links } from "./Links";
import { Memberships } from "./Memberships";
import { Network } from "./Network";
import { RelationGraph } from "./RelationGraph";
import { Relations } from "./Relations";
import { FEW, RoleList } from "./RoleList";
import { Shares } from "./Shares";
import { Space } from "./Space";
import { Sweep } from "./Sweep";

const VIEWS: [RolesView, string][] = [
  ["actors", "Actors"],
  ["relations", "Relations"],
  ["space", "Space"],
  ["time", "Over time"],
  ["network", "Network"],
  ["actor", "One actor"],
  ["checks", "Checks"],
  ["runs", "Runs"],
];

const NEED_EVENTS: RolesView[] = ["network", "checks", "runs"];

/** A run that only checks a finished one leaves that one's result standing. */
const phaseOf = (run: Run<unknown>) => (run.checks !== undefined && run.phase !== "stopped" ? "finished" : run.phase);

/** Whether the list of roles leaves room for their graph. */
const isRoomy = ({ roles }: Fitted) => roles.length > 1 && roles.length <= FEW;

/** The view that shows a fit as it runs. */
function Actors({ fitted, run }: { fitted: Fitted; run: Run<unknown> }) {
  return (
    <div class="view">
      <div class="main">
        <Memberships fitted={fitted} details={details.value} />
      </div>
      <div class="side">
        <RoleList fitted={fitted} settled={details.value !== undefined} />
        {!details.value && sweep.value.length > 1 && (
          <Sweep sweep={sweep.value} shown={fitted.frame.roles} ended={false} height="6rem" />
        )}
        {details.value && isRoomy(fitted) && <RelationGraph fitted={fitted} small />}
        {!run.saved && <CostCurve costs={run.costs} meaning="Minus the log evidence, in nats." />}
      </div>
    </div>
  );
}

function View({ view, run, data, ...ended }: Ended & { view: RolesView; run: Run<unknown>; data: Data }) {
  const { fitted } = ended;
  if (view === "relations") return <Relations {...ended} />;
  if (view === "actor") return <Actor {...ended} />;
  if (view === "runs") return <Runs lens="roles" data={data} />;
  if (view === "time") {
    return (
      <div class="view over-time">
        <div class="main">
          <Shares {...ended} />
          <Flows {...ended} />
        </div>
        <div class="side">
          <Changes {...ended} />
          <Turnover {...ended} />
        </div>
      </div>
    );
  }
  if (view === "checks") {
    return (
      <>
        <div class="view role-checks">
          <div class="main">
            {sweep.value.length > 1 && (
              <Sweep
                sweep={sweep.value}
                shown={fitted.frame.roles}
                ended={phaseOf(run) === "finished"}
                height="10rem"
                isRobust={fitted.frame.model === "robust"}
              />
            )}
            <Links fitted={fitted} of={ended.details.findings} />
          </div>
          <div class="side">
            <Checks frame={fitted.frame} run={run} />
          </div>
        </div>
        <FitCheck lens="roles" data={data} />
        <Agreement lens="roles" data={data} />
      </>
    );
  }
  return (
    <div class="view">
      <div class="main">{view === "space" ? <Space {...ended} /> : <Network fitted={fitted} />}</div>
      <div class="side">
        <RoleList fitted={fitted} />
        {isRoomy(fitted) && <RelationGraph fitted={fitted} small />}
        <Chosen fitted={fitted} />
      </div>
    </div>
  );
}

function Result({ data, run, frame }: { data: Data; run: Run<unknown>; frame: RolesFrame }) {
  const [names, known] = [roleNames.value, details.value];
  const fitted = useMemo(() => fittedOf(data, frame, names), [data, frame, names, palette.value]);
  const findings = useMemo(() => (known ? findingsOf({ fitted, details: known }) : []), [fitted, known]);
  const views = VIEWS.filter(
    ([view]) =>
      (hasEvents.value || !NEED_EVENTS.includes(view)) &&
      (view !== "time" || fitted.overTime) &&
      (view !== "space" || frame.roles > 1),
  );
  const view = known && views.some(([each]) => each === rolesView.value) ? rolesView.value : "actors";
  function find(actor: number) {
    if (view === "space" || view === "network" || !known) chosenNode.value = actor;
    else showRoles("actor", { actor });
  }
  return (
    <div class="roles">
      <h2 class="finding">{rolesFinding(frame, names, phaseOf(run), settings.value.roles === "auto")}</h2>
      <FindingList findings={findings} />
      <ViewBar views={views} open={view} onOpen={showRoles} settled={known !== undefined}>
        <Search overview={data.overview} onChoose={find} />
      </ViewBar>
      {known && view !== "actors" ? (
        <View key={view} view={view} run={run} data={data} fitted={fitted} details={known} />
      ) : (
        <Actors fitted={fitted} run={run} />
      )}
    </div>
  );
}

export function Roles({ data }: { data: Data }) {
  const run = runs.roles.value;
  if (!run?.frame) return run?.phase === "running" ? <h2 class="finding note">Looking for roles…</h2> : null;
  return <Result data={data} run={run} frame={run.frame} />;
}
