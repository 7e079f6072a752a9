// What the page says about the data, a fit's state and its result.
import { sum } from "d3-array";
import type { Data, Run } from "../state/store";
import type { GroupsFrame, Summary } from "../wasm/blocktide";
import { getSharedNoun, nouns } from "./nouns";
import { counted, rough, whole } from "./numbers";
import { formatSpan } from "./times";

export function describeReading({ summary, overview }: Data) {
  const { clock, direction } = summary;
  const [source, target] = nouns(summary);
  const nodes =
    direction === "undirected"
      ? [counted(summary.nodes, source)]
      : [counted(summary.sources, source), counted(summary.targets, target)];
  const time =
    clock.kind === "none"
      ? "no times"
      : clock.kind === "folded"
        ? `folded onto one ${clock.fold}`
        : formatSpan(clock, ...overview.span);
  const skipped = `${counted(sum(Object.values(summary.skipped)), "row")} skipped`;
  return [counted(summary.events, "event"), ...nodes, time, skipped].join(", ");
}

export function describeRun({ phase, progress, earlierCost, saved: reopened }: Run<unknown>) {
  if (phase === "failed") return "The fit could not be made.";
  if (!progress) return "Starting…";
  if (reopened && phase === "finished") return "Done: this is the saved result.";
  const rounds = counted(progress.round, "round");
  if (earlierCost !== undefined && (phase === "finished" || phase === "stopped")) {
    const saved = earlierCost - progress.cost!;
    const search = phase === "stopped" ? "until you stopped it, searching on" : "searching on";
    // A cost that is worked out afresh can differ in its last digits.
    if (saved < 1e-6) return `Done: ${search} found nothing better.`;
    return `Done: ${search} found a better model, which costs ${(saved < 10 ? rough : whole)(saved)} nats less.`;
  }
  switch (phase) {
    case "running":
      return `${progress.doing}…`;
    case "paused":
      return progress.round === 0
        ? "Paused at the start. Press Step or Play."
        : `Paused after ${rounds}. ${progress.doing}.`;
    case "stopped":
      return `Done: you stopped it after ${rounds}.${progress.cost === undefined ? "" : " This is the best result so far."}`;
    case "finished":
      return progress.stop === "effort"
        ? `Done after ${rounds}, which is all that this effort allows.`
        : `Done after ${rounds}, when more had stopped helping.`;
  }
}

/** The headline, which counts the groups and periods of the `shown` simplification of the `full` model. */
export function describeGroups(shown: GroupsFrame, full: GroupsFrame, summary: Summary, phase: Run<unknown>["phase"]) {
  const [[sources, targets, periods], { clock, rhythm }] = [shown.shape, summary];
  if (full.shape.every((length) => length === 1)) {
    if (phase === "finished")
      return rhythm ? "No structure beyond chance over the calendar." : "No structure beyond chance.";
    return phase === "stopped" ? "Stopped before any structure was found." : "So far, everyone is in one group.";
  }
  const [source, target] = nouns(summary);
  const isSimplified = sources < full.shape[0] || targets < full.shape[1];
  const groups = shown.is_shared
    ? `The ${counted(summary.nodes, getSharedNoun(summary))} ${isSimplified ? "are shown in" : "form"} ${counted(sources, "group")}.`
    : `${counted(sources, "group")} of ${source}s and ${whole(targets)} of ${target}s${isSimplified ? " are shown" : ""}.`;
  if (clock.kind === "none") return groups;
  if (periods > 1 && sources * targets > 1) {
    return `${groups} Their pattern differs across ${periods} periods${clock.kind === "folded" ? ` of the ${clock.fold}` : ""}.`;
  }
  if (full.shape[2] > 1) return `${groups} Periods appear in more detail.`;
  if (rhythm) return `${groups} No turning point, but a ${rhythm === "day" ? "daily" : "weekly"} rhythm.`;
  return `${groups} Their pattern holds throughout.`;
}
