import { useMemo, useRef } from "preact/hooks";
import { groupsFrame, shown } from "../../state/groups/shown";
import { hasEvents, runs, settings } from "../../state/store";
import type { Data } from "../../state/store";
import { chosenNode, groupsView } from "../../state/view";
import type { GroupsView } from "../../state/view";
import { onDemand } from "../../widgets/onDemand";
import { describeCriterion } from "../../words/criterion";
import { rough } from "../../words/numbers";
import { describeGroups } from "../../words/sentences";
import { CostCurve } from "../lens/CostCurve";
import { FindingList } from "../lens/FindingList";
import { Search } from "../lens/Search";
import { Term } from "../lens/Term";
import { ViewBar } from "../lens/ViewBar";
import { DetailBar } from "./DetailBar";
import { groupsFindings } from "./findings";
import { MatrixView } from "./MatrixView";
import { Placing } from "./Placing";
import { Selection } from "./Selection";
import { Timeline } from "./Timeline";

const furtherViews = onDemand(() => import("./FurtherView"));
const maps = onDemand(() => import("./MapView"));

/** Nothing while its code is on its way. */
function figureOf(view: GroupsView, data: Data) {
  if (view === "matrix") return <MatrixView data={data} />;
  if (view === "map") {
    const MapView = maps()?.MapView;
    return MapView && <MapView data={data} />;
  }
  const FurtherView = furtherViews()?.FurtherView;
  return FurtherView && <FurtherView view={view} data={data} />;
}

// The parts that follow a running fit are components of their own, so that its news draws no more than it has to.
function Headline({ data }: { data: Data }) {
  const { frame, phase } = runs.groups.value!;
  return (
    <>
      <h2 class="finding">{describeGroups(groupsFrame.value!, frame!, data.summary, phase)}</h2>
      <p class="note criterion">{shown.value && describeCriterion(frame!, settings.value.criterion)}</p>
    </>
  );
}

const Findings = () => <FindingList findings={groupsFindings()} />;

function Cost() {
  const { costs, frame } = runs.groups.value!;
  // Costs above the null cost are MODL's, from before the robust criterion took over.
  const comparableCosts = useMemo(
    () => (frame!.criterion === "modl" ? costs : costs.filter(([, cost]) => cost <= frame!.null_cost + 1)),
    [costs, frame],
  );
  return (
    <CostCurve costs={comparableCosts} meaning="The length of the data’s description, in nats.">
      {frame!.level > 0 && (
        <>
          The groups <Term of="level">shorten it by {rough(100 * frame!.level)}%</Term>.
        </>
      )}
    </CostCurve>
  );
}

export function Groups({ data }: { data: Data }) {
  const [run, frame, settled] = [runs.groups.value, groupsFrame.value, shown.value !== undefined];
  const last = useRef<GroupsView>("matrix");
  if (!run?.frame || !frame) return null;
  const { summary, overview } = data;
  const timed = run.frame.shape[2] > 1;
  const all: [view: GroupsView, label: string, offered: boolean][] = [
    ["matrix", "Matrix", true],
    ["periods", "Periods", timed],
    ["changes", "What changed", timed],
    ["graph", "Graph", true],
    ["map", "Map", overview.places !== undefined],
    ["group", "One group", true],
    ["checks", "Checks", true],
    ["runs", "Runs", hasEvents.value],
  ];
  const views = all.filter(([, , offered]) => offered);
  const isReady = (view: GroupsView) => settled && views.some(([each]) => each === view) && figureOf(view, data);
  // The last view stays until the code of the next has come.
  const open = (last.current = [groupsView.value, last.current].find(isReady) ?? "matrix");
  return (
    <>
      <Headline data={data} />
      <Findings />
      <ViewBar
        views={views.map(([view, label]) => [view, label])}
        open={open}
        onOpen={(view) => (groupsView.value = view)}
        settled={settled}
      >
        <Search overview={overview} onChoose={(node) => (chosenNode.value = node)} />
      </ViewBar>
      <div class={`view groups${open === "runs" ? " long wide" : open === "checks" ? " long" : ""}`}>
        <div class="main">{figureOf(open, data)}</div>
        {open !== "runs" && (
          <div class="side">
            {settled ? <DetailBar summary={summary} /> : <Cost />}
            {summary.clock.kind !== "none" && open !== "checks" && <Timeline data={data} />}
            {open !== "group" && open !== "checks" && <Selection data={data} />}
          </div>
        )}
      </div>
      {settled && (
        <div class="closer">
          {!run.saved && <Cost />}
          <Placing frame={run.frame} summary={summary} />
        </div>
      )}
    </>
  );
}
