// What stands out in the model on show, in sentences that lead to the views.
import { isolated } from "../../figure/pen";
import { bestAgreement } from "../../state/compare/agreement";
import type { Cell } from "../../state/groups/blocks";
import { groupLabels } from "../../state/groups/names";
import { periodNames } from "../../state/groups/periods";
import { groupsFrame, shown } from "../../state/groups/shown";
import { baseline, isShared, matrixMode, measure, periodsMode, showGroups, undirected } from "../../state/groups/view";
import { data } from "../../state/store";
import { capital, percent, rough, share } from "../../words/numbers";
import { formatTime } from "../../words/times";
import type { Finding } from "../lens/FindingList";

/** The count stays on the line of the name. */
const quoted = (label: string) => `“${isolated(label.replace(/ (?=\+[\d,]+$)/, "\u00a0"))}”`;

function blockInWords([row, column]: Cell) {
  const [from, to] = [groupLabels.value[0][row]!, groupLabels.value[1][column]!].map(quoted);
  if (isShared.value && row === column) return `within ${from}`;
  return undirected.value ? `between ${from} and ${to}` : `from ${from} to ${to}`;
}

export function groupsFindings(): Finding[] {
  if (!shown.value) return [];
  const { tie, turn, unusual, within, within_elsewhere } = shown.value.findings;
  const [{ starts }, { summary, overview }, periods] = [groupsFrame.value!, data.value!, periodNames.value];
  const findings: Finding[] = [];
  const { noun } = measure.value;
  const conjugate = (verb: string) => (noun === "events" ? verb : `${verb}${verb === "go" ? "es" : "s"}`);
  const agreement = bestAgreement.value.groups;
  if (agreement && agreement.ari >= 0.4) {
    findings.push({
      kind: "agreeing",
      text: `The groups follow “${isolated(agreement.attribute)}”: ${percent(agreement.share)} have their group’s commonest value.`,
      show: () => showGroups("checks", undefined),
    });
  }
  if (tie) {
    findings.push({
      kind: "tie",
      text: `The strongest tie is ${blockInWords(tie.block)}, with ${rough(tie.ratio)} times the ${noun} that chance would give.`,
      show() {
        matrixMode.value = "information";
        showGroups("matrix", undefined, tie.block);
      },
    });
  }
  if (turn) {
    const time = formatTime(
      summary.clock,
      starts[turn.after]!,
      (overview.span[1] - overview.span[0]) / (2 * starts.length),
    );
    const when = summary.clock.kind === "number" ? `time ${time}` : time;
    findings.push({
      kind: "turn",
      text: `The sharpest turn is at ${when}: ${noun} ${blockInWords(turn.block)} ${conjugate("rise")} from ${turn.shares.map(share).join(" to ")} of all.`,
      show() {
        baseline.value = undefined;
        showGroups("changes", turn.after, turn.block);
      },
    });
  }
  if (unusual) {
    const { after, moved } = unusual;
    const how =
      within && Math.abs(within[after]! - within_elsewhere!) >= 0.1
        ? `${percent(within[after]!)} of its ${noun} ${conjugate("stay")} within a group, against ${percent(within_elsewhere!)} at other times`
        : `${percent(moved)} of its ${noun} ${conjugate("go")} elsewhere than usual`;
    findings.push({
      kind: "unusual",
      text: `${capital(periods[after]!)} stands out most: ${how}.`,
      show() {
        periodsMode.value = "change";
        showGroups("periods", after);
      },
    });
  }
  // With more, the row would grow and shrink under the slider.
  return findings.length > 3 ? findings.filter(({ kind }) => kind !== "tie") : findings;
}
