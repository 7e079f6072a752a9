// The paragraph that says how a result was made, for a paper or a report.
import { version } from "../../package.json";
import type { FitSettings } from "../engine/protocol";
import type { Shown } from "../state/groups/shown";
import type { Data, Run } from "../state/store";
import type { GroupsFrame, RolesFrame } from "../wasm/blocktide";
import { COLUMN_ROLES, filters } from "./comparing";
import { DEPENDENCE_CAUSES } from "./criterion";
import { counted, finePercent, list, whole } from "./numbers";
import { formatSpan } from "./times";

const REFERENCES = {
  groups:
    "Guigourès, R., Boullé, M. and Rossi, F. (2015). Discovering patterns in time-varying graphs: a triclustering " +
    "approach.",
  roles: "Fu, W., Song, L. and Xing, E. P. (2009). Dynamic mixed membership blockmodel for evolving networks.",
};
const FU = "Fu, Song and Xing (2009)";
const GUIGOURES = "(Guigourès, Boullé and Rossi, 2015)";

const MODELS: Record<FitSettings["model"], string> = {
  auto: `a mixed-membership blockmodel after ${FU}`,
  robust: `Blocktide’s robust variant of the mixed-membership blockmodel of ${FU}`,
  persistent: `the dynamic mixed-membership blockmodel of ${FU}, extended so that actors keep their character over time,`,
  dmmsb: `the dynamic mixed-membership blockmodel of ${FU}`,
  lnmmsb: `the logistic-normal mixed-membership blockmodel of ${FU}, each snapshot alone,`,
  mmsb: `a mixed-membership blockmodel with a Dirichlet prior, as compared in ${FU}, each snapshot alone,`,
  sbm: `a block model with one role for each actor, a special case of the models in ${FU}, each snapshot alone,`,
};

function reading({ input, summary, overview }: Data) {
  const { columns, clock, direction, rows, events, nodes } = summary;
  const tables = input.files[0] instanceof File ? summary.tables.map((name) => `“${name}”`) : [];
  const used = COLUMN_ROLES.flatMap((part) => (columns[part] ? `“${columns[part]}” as the ${part}` : []));
  const span = clock.kind === "none" || clock.kind === "folded" ? "" : ` (${formatSpan(clock, ...overview.span)})`;
  const choices = [
    ...filters(input.options),
    ...(summary.split ? [`cells with several targets split at “${summary.split}”`] : []),
    ...(summary.date_order ? [`dates read with the ${summary.date_order === "dmy" ? "day" : "month"} first`] : []),
  ];
  const skipped = Object.entries(summary.skipped).map(([reason, count]) => `${reason}: ${whole(count)}`);
  return [
    `We read ${counted(rows, "row")} of ${tables.length > 0 ? list.format(tables) : `“${input.name}”`}, with ${list.format(used)}.`,
    choices.length > 0 && `The choices of reading were: ${choices.join("; ")}.`,
    skipped.length > 0
      ? `We skipped ${counted(rows - summary.kept, "row")} (${skipped.join("; ")}).`
      : "No row was skipped.",
    `This gave ${counted(events, `${direction.replace("_", "-")} event`)} among ${counted(nodes, "node")}${span}.`,
  ];
}

function software({ seed, effort }: FitSettings, { phase, earlierCost }: Run<unknown>) {
  const further = earlierCost === undefined ? "" : ", and the search was then continued from its result";
  const stopped = phase === "stopped" ? " It was stopped by hand, so the seed alone does not repeat it." : "";
  return `The fit was made in Blocktide ${version} with seed ${seed} and ${effort} effort${further}.${stopped}`;
}

const written = (sentences: (string | false | null | undefined)[], references: string[]) =>
  [sentences.filter(Boolean).join(" "), ...references].join("\n\n");

export function groupsMethods(data: Data, settings: FitSettings, run: Run<GroupsFrame>, shown: Shown) {
  const { cost, null_cost, criterion, dependence, is_shared } = run.frame!;
  function size({ shape: [sources, targets, periods] }: GroupsFrame) {
    const groups = is_shared
      ? [counted(sources, "group")]
      : [counted(sources, "source group"), counted(targets, "target group")];
    return list.format(data.summary.clock.kind === "none" ? groups : [...groups, counted(periods, "period")]);
  }
  const how = shown.keptByMerging === undefined ? "merging" : "merging and then refitting";
  const sentences = [
    ...reading(data),
    criterion === "modl"
      ? `We grouped them by MODL triclustering ${GUIGOURES}, which chooses the numbers of groups and periods itself.`
      : `We grouped them by triclustering ${GUIGOURES} with Blocktide’s robust criterion in place of MODL’s. It ` +
        "discounts the repeated events of a pair, leaves out self-links, and chooses the numbers of groups and periods itself.",
    dependence && `MODL assumes independent events, but ${DEPENDENCE_CAUSES[dependence]}.`,
    software(settings, run),
    `The best model found has ${size(run.frame!)}, and costs ${whole(cost)} nats against ${whole(null_cost)} for a ` +
      "model with no structure.",
    shown.frame && shown.kept < 1
      ? `We report it simplified, by ${how}, to ${size(shown.frame)}, which keeps ${finePercent(shown.kept)} of its gain.`
      : "We report it in full.",
  ];
  return written(sentences, [REFERENCES.groups]);
}

export function rolesMethods(data: Data, settings: FitSettings, run: Run<RolesFrame>) {
  const { model, roles, periods, step, link, sweep, bic, checks } = run.frame!;
  const cut =
    step === "changes"
      ? `at the change points of a triclustering ${GUIGOURES} with the criterion “${settings.criterion}”`
      : `of ${typeof step === "number" ? `length ${step}` : `one ${step}`}`;
  const isRobust = model === "robust";
  const chosen =
    settings.roles === "auto"
      ? `chosen by ${isRobust ? "description length" : "BIC"} from the ${whole(sweep.length)} tried`
      : "set in advance";
  const sentences = [
    ...reading(data),
    data.summary.clock.kind !== "none" && `We cut them into ${counted(periods.length, "snapshot")} ${cut}.`,
    "A pair counts as linked in a snapshot if it has any event there, and self-links are left out.",
    `We fitted ${MODELS[model]} with ${counted(roles, "role")}, a number ${chosen}.`,
    isRobust
      ? "It uses the links’ counts or weights, discounts the repeated links of a pair, and changes an actor’s mix only where a likelihood ratio test passes."
      : `Its BIC is ${whole(bic)}, where higher is better.`,
    !isRobust && data.summary.columns.weight && "The weights say only which rows are links.",
    link !== "probability" && "The chance of a link is 1 − exp(−rate), with the rate given by the two actors’ roles.",
    link === "hubs" &&
      `Each actor also has an activity of its own${isRobust ? " in each snapshot" : ""} (degree correction).`,
    settings.evolving && "The compatibility of the roles may change over time.",
    software(settings, run),
    "Memberships have 90% intervals from an approximation to their posterior.",
    checks.held_out &&
      `With a tenth of the links hidden, the AUC for finding them was ${checks.held_out.auc.toFixed(2)}.`,
  ];
  return written(sentences, step === "changes" ? [REFERENCES.roles, REFERENCES.groups] : [REFERENCES.roles]);
}
