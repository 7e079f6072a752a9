// The views of a finished triclustering other than the matrix and the map.
import type { Data } from "../../state/store";
import type { GroupsView } from "../../state/view";
import { Agreement } from "../compare/Agreement";
import { FitCheck } from "../compare/FitCheck";
import { Runs } from "../compare/Runs";
import { Changes } from "./Changes";
import { Graph } from "./Graph";
import { GroupPage } from "./GroupPage";
import { Periods } from "./Periods";

export function FurtherView({ view, data }: { view: Exclude<GroupsView, "matrix" | "map">; data: Data }) {
  switch (view) {
    case "periods":
      return <Periods />;
    case "changes":
      return <Changes />;
    case "graph":
      return <Graph data={data} />;
    case "group":
      return <GroupPage data={data} />;
    case "runs":
      return <Runs lens="groups" data={data} />;
    case "checks":
      return (
        <>
          <Agreement lens="groups" data={data} />
          <FitCheck lens="groups" data={data} />
        </>
      );
  }
}
