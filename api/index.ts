// The JavaScript API, for browsers, Node and notebooks. docs/api.md is its manual.
import { GroupsFit } from "../www/engine/groups.js";
import type { FitSettings } from "../www/engine/protocol.js";
import { ReopenedGroups } from "../www/engine/reopened.js";
import { MembershipFit } from "../www/engine/roles.js";
import * as core from "../www/wasm/blocktide.js";
import { withCore } from "./core.js";
import { HeldEvents } from "./events.js";
import { Run } from "./fitting.js";
import { checked } from "./options.js";
import type * as Api from "./types.js";

export { Refusal } from "./refusal.js";
export type * from "./types.js";

/** Reads a table of who contacted whom, and when. What `options` leaves out is guessed. */
export function read(input: Api.Input, options: Api.ReadOptions = {}): Promise<Api.Events> {
  return withCore(() => HeldEvents.read(input, checked("read", options)));
}

/** Starts a triclustering: groups of sources, groups of targets, and periods. */
export function fitGroups(events: Api.Events, options: Api.GroupsOptions = {}): Api.Fitting<Api.GroupsResult> {
  function begin(dataset: core.Dataset) {
    const { resume, ...settings } = checked("fitGroups", options);
    if (!resume) return groupsFit(dataset, settings);
    const earlier = new ReopenedGroups(dataset, undefined, asJson(resume));
    try {
      return earlier.continued(settings);
    } finally {
      earlier.free();
    }
  }
  return new Run(events, begin, options.signal);
}

/** Starts a fit of mixed membership: each actor's mix of roles in each snapshot. */
export function fitRoles(events: Api.Events, options: Api.RolesOptions = {}): Api.Fitting<Api.RolesResult> {
  function begin(dataset: core.Dataset) {
    // The core fills in the defaults.
    const settings = checked("fitRoles", options) as FitSettings;
    return new MembershipFit(dataset, { settings, fitGroups: () => groupsFit(dataset, settings) });
  }
  return new Run(events, begin, options.signal);
}

/** A coarser triclustering from a result or its JSON text. It needs no events. */
export function simplify(result: Api.GroupsResult | string, detail: Api.Detail): Promise<Api.GroupsResult> {
  return withCore(() => JSON.parse(core.simplifyResult(asJson(result), checked("simplify", detail))));
}

/** A table of a result as CSV, or its network as GEXF. `events` are the ones that it was fitted to. */
export function exportAs(events: Api.Events, result: Api.GroupsResult | string, form: Api.GroupsForm): Promise<string>;
export function exportAs(events: Api.Events, result: Api.RolesResult | string, form: Api.RolesForm): Promise<string>;
export function exportAs(events: Api.Events, result: object | string, form: string) {
  return withCore(() => {
    const [json, table] = [asJson(result), form === "gexf" ? undefined : String(form)];
    const { dataset, release } = HeldEvents.borrow(events);
    let model;
    try {
      model = core.describeResult(json).groups ? dataset.reopenGroups(json) : dataset.reopenRoles(json);
      const file =
        model instanceof core.GroupsModel
          ? dataset.exportGroups(model, [], [], table as core.GroupsTable)
          : dataset.exportRoles(model, [], table as core.RolesTable);
      return file!.text();
    } finally {
      model?.free();
      release();
    }
  });
}

/** Draws events with a known structure. */
export function simulate(simulator: Api.Simulator): Promise<Api.Simulated> {
  return withCore(() => {
    const { model, ...settings } = simulator;
    const [csv, truth] = core.simulate({ model, seed: 1, ...checked(model, settings) } as Api.Simulator);
    return { csv, truth: JSON.parse(truth) };
  });
}

function groupsFit(dataset: core.Dataset, settings: Api.GroupsOptions) {
  return new GroupsFit(dataset, undefined, { settings: settings as Required<core.GroupsSettings> });
}

const asJson = (result: object | string) => (typeof result === "string" ? result : JSON.stringify(result ?? null));
