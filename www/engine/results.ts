// Compares, checks and exports a fit that has ended.
import { compareRuns } from "../wasm/blocktide";
import type { Dataset, GroupsModel, GroupsTable, RolesFit, RolesTable } from "../wasm/blocktide";
import { breathe } from "./breathe";
import type { Lens } from "./protocol";

/** A run's result: for groups, the model on show as `view`, or without one the full model. */
export interface Subject {
  lens: Lens;
  run: number;
  view?: number;
}

/** What is in the worker under a subject's numbers. A subject that has been replaced has nothing. */
export interface Held {
  dataset: Dataset;
  groups?: GroupsModel;
  roles?: RolesFit;
}

/** A group or main role for each node, or −1. Ids are left out where both runs number the nodes alike. */
export interface Labelling {
  labels: Int32Array;
  ids?: string[];
}

export type Table = GroupsTable | RolesTable;

/** Without a byte order mark, Excel does not take a CSV file for UTF-8. */
export const spreadsheet = (csv: BlobPart) => new Blob(["\uFEFF", csv], { type: "text/csv" });

/** The worker's answers about whatever `find` holds. */
export function results(find: (subject: Subject) => Held) {
  /** One list for each axis. */
  function labels(subject: Subject) {
    const { dataset, groups, roles } = find(subject);
    if (!groups) {
      const main = roles?.nodeLabels();
      return main && [main];
    }
    const axes = dataset.summary().direction === "undirected" ? [false] : [false, true];
    return axes.map((targets) => groups.nodeLabels(targets));
  }

  return {
    labels,

    /** By axis, then attribute. */
    agreements: (subject: Subject) => labels(subject)?.map((axis) => find(subject).dataset.agreements(axis)),

    compareRuns: (first: Labelling, second: Labelling) =>
      compareRuns(first.labels, second.labels, first.ids ?? [], second.ids ?? []),

    async checkFit(subject: Subject, seed: number) {
      const { dataset, groups, roles } = find(subject);
      const checker = groups ? dataset.checkFit(groups, seed) : roles?.checkFit(seed);
      const isWanted = () => (find(subject).groups ?? find(subject).roles) !== undefined;
      while (isWanted() && checker?.step()) await breathe();
      const checked = isWanted() ? checker?.finish() : undefined;
      checker?.free();
      return checked;
    },

    /** A table as CSV, or without one the network as GEXF. `names` has a list for each axis. */
    exported(subject: Subject, [first = [], second = []]: string[][], table?: Table) {
      const { dataset, groups, roles } = find(subject);
      const file = groups
        ? dataset.exportGroups(groups, first, second, table as GroupsTable)
        : roles && dataset.exportRoles(roles, first, table as RolesTable);
      return file && (table ? spreadsheet(file) : new Blob([file], { type: "application/gexf+xml" }));
    },
  };
}
