import { range, rollup, sum } from "d3-array";
import { useMemo } from "preact/hooks";
import { bars } from "../../figure/bars";
import { palette } from "../../figure/colours";
import { Figure } from "../../figure/Figure";
import { heat } from "../../figure/heat";
import type { Chart } from "../../figure/scene";
import { useInformation } from "../../state/groups/answers";
import type { Side } from "../../state/groups/bands";
import { groupLabels, groupNames, renameGroup } from "../../state/groups/names";
import { periodNames } from "../../state/groups/periods";
import {
  bands,
  chooseGroup,
  choosePeriod,
  isShared,
  makeUp,
  selected,
  side,
  undirected,
} from "../../state/groups/view";
import type { Data } from "../../state/store";
import { chosenNode } from "../../state/view";
import type { Attribute } from "../../wasm/blocktide";
import { Choice } from "../../widgets/Choice";
import { Rename } from "../../widgets/Rename";
import { getSharedNoun, nouns } from "../../words/nouns";
import { capital, counted, percent, whole } from "../../words/numbers";
import { Term } from "../lens/Term";
import { groupHues } from "./hues";
import { byInformation } from "./shading";
import { SideSwitch } from "./SideSwitch";

const MOST_PARTNERS = 20;
const MOST_BARS = 80;
const BLANK: Chart = () => ({ draw() {} });

interface Props {
  axis: Side;
  group: number;
}

function Typical({ axis, group, names }: Props & { names: string[] }) {
  const [groups, colour, chosen] = [bands.value![axis], groupHues.value[axis][group]!, chosenNode.value];
  const [members, first, { typicality, events }] = [groups.members(group), groups.offsets[group]!, groups.clusters];
  const chart = useMemo(() => {
    // The one who was searched for is in view, however untypical.
    const found = members.indexOf(chosen ?? -1);
    const listed = [
      ...(found > 5 ? [found] : []),
      ...range(Math.min(members.length, MOST_BARS)).filter((at) => at !== found || found <= 5),
    ];
    const bar = (at: number) => ({
      name: names[members[at]!]!,
      length: typicality[first + at]!,
      text: percent(typicality[first + at]!),
      colour,
      strong: at === found,
      lines: [
        names[members[at]!]!,
        `${percent(typicality[first + at]!)} typical`,
        counted(events[first + at]!, "event"),
      ],
      choose: () => (chosenNode.value = members[at]),
    });
    return bars(listed.map(bar), members.length);
  }, [groups, group, colour, chosen]);
  const rows = () => Array.from(members, (node, at) => [names[node]!, typicality[first + at]!, events[first + at]!]);
  return (
    <Figure
      name="typical"
      title="Members"
      note={
        <>
          The most <Term of="typicality">typical</Term> first.
        </>
      }
      chart={chart}
      table={() => ({ columns: ["Member", "Typicality", "Events"], rows: rows() })}
    />
  );
}

/** Whom the group favours, and when. Without periods, it is the group's own row of the whole matrix. */
function Partners({ axis, group }: Props) {
  const other = undirected.value ? 0 : axis === 0 ? 1 : 0;
  const [names, labels, hues, timed] = [
    groupNames.value[other],
    groupLabels.value[other],
    groupHues.value[other],
    periodNames.value.length > 1,
  ];
  const periods = timed ? periodNames.value : ["All time"];
  const table = useInformation(timed ? { of: axis === 0 ? "source" : "target", index: group } : { of: "all" })?.answer;
  const shading = useMemo(() => table && byInformation(table), [table, palette.value]);
  const cell = (partner: number, period: number): [number, number] =>
    timed ? [partner, period] : axis === 0 ? [group, partner] : [partner, group];
  const weight = (partner: number) =>
    sum(periods, (_, period) => Math.abs(shading!.cells(...cell(partner, period))[2]!));
  const active = shading
    ? range(names.length).filter((partner) => periods.some((_, period) => shading.cells(...cell(partner, period))[0]))
    : [];
  const chart = useMemo(() => {
    if (!shading) return BLANK;
    const rows = [...active]
      .sort((a, b) => weight(b) - weight(a))
      .slice(0, MOST_PARTNERS)
      .sort((a, b) => a - b);
    return heat({
      rows: rows.map((partner) => ({ name: labels[partner]!, colour: hues[partner] })),
      columns: periods.map((name) => ({ name: periods.length > 4 ? name.split(" to ")[0]! : name })),
      shades: shading.shades,
      shadeOf: (row, period) => shading.shadeOf(...cell(rows[row]!, period)),
      textOf: (row, period) => shading.textOf(...cell(rows[row]!, period)),
      lines: (row, period) => [
        names[rows[row]!]!,
        capital(periods[period]!),
        ...shading.lines(...cell(rows[row]!, period)),
      ],
      choose: timed ? (_, period) => choosePeriod(period) : undefined,
    });
  }, [shading, labels, hues, group, axis]);
  const rows = () =>
    active.flatMap((partner) =>
      periods.map((name, period) => [names[partner]!, name, ...shading!.cells(...cell(partner, period))]),
    );
  const meaning = timed ? "Against the group’s usual mix of partners." : "Against a choice of partners by chance.";
  return (
    <Figure
      name="partners"
      title={timed ? "Partners, period by period" : "Partners"}
      note={
        <>
          <Term of="information">{meaning}</Term>
          {active.length > MOST_PARTNERS && ` The ${MOST_PARTNERS} that stand out most, of ${active.length}.`}
        </>
      }
      chart={chart}
      legend={shading?.legend.slice(0, timed ? 2 : 1)}
      table={() => ({ columns: ["Partner", "Period", ...(shading?.columns ?? [])], rows: rows() })}
    />
  );
}

function MakeUp({ axis, group, attributes }: Props & { attributes: Attribute[] }) {
  const { name, values, codes } = attributes.find((each) => each.name === makeUp.value) ?? attributes[0]!;
  const [groups, colour] = [bands.value![axis], groupHues.value[axis][group]!];
  const kinds = useMemo(() => {
    const [within, overall] = [groups.members(group), groups.clusters.nodes].map((nodes) =>
      rollup(
        nodes,
        ({ length }) => length,
        (node) => codes[node]!,
      ),
    );
    const all = [...within!].sort((a, b) => b[1] - a[1]);
    return all.map(([code, members]) => ({
      value: values[code] ?? "Not given",
      members,
      share: members / groups.size(group),
      usual: overall!.get(code)! / groups.clusters.nodes.length,
    }));
  }, [groups, group, codes]);
  const chart = useMemo(
    () =>
      bars(
        kinds.map(({ value, members, share, usual }) => ({
          name: value,
          length: share,
          tick: usual,
          text: whole(members),
          colour,
          lines: [
            value,
            `${counted(members, "member")}: ${percent(share)} of the group`,
            `${percent(usual)} of everyone`,
          ],
        })),
      ),
    [kinds, colour],
  );
  const options = attributes.map((each): [string, string] => [each.name, each.name]);
  return (
    <Figure
      name="make-up"
      title={`Make-up by ${name}`}
      note="A tick marks the share among everyone."
      height={`${1.3 * Math.min(7, kinds.length) + 0.2}rem`}
      chart={chart}
      controls={
        attributes.length > 1 && (
          <Choice label="By" value={name} options={options} onChange={(to) => (makeUp.value = to)} />
        )
      }
      table={() => ({
        columns: [name, "Members", "Share", "Share among everyone"],
        rows: kinds.map((kind) => Object.values(kind)),
      })}
    />
  );
}

export function GroupPage({ data: { summary, overview } }: { data: Data }) {
  const axis = side.value;
  const [group, groups, names] = [selected.value[axis], bands.value![axis], groupNames.value[axis]];
  return (
    <>
      <header class="group-heading with-controls">
        <div class="heading">
          <h3>
            <span class="swatch" style={{ background: groupHues.value[axis][group] }} />
            <bdi>{names[group]}</bdi>
            <Rename key={`${axis} ${group}`} name={names[group]!} onRename={(name) => renameGroup(axis, group, name)} />
          </h3>
          <p class="note">
            {counted(groups.size(group), isShared.value ? getSharedNoun(summary) : nouns(summary)[axis])},{" "}
            {counted(groups.events[group]!, undirected.value ? "event end" : "event")}
            {isShared.value && !undirected.value && ` as ${nouns(summary)[axis]}s`}
          </p>
        </div>
        <div class="tools">
          <SideSwitch summary={summary} />
          <Choice
            label="Group"
            value={group}
            options={names.map((name, at) => [at, name])}
            onChange={(to) => chooseGroup(axis, to)}
          />
        </div>
      </header>
      <div class="group-page">
        <div>
          {overview.attributes.length > 0 && <MakeUp axis={axis} group={group} attributes={overview.attributes} />}
          <Typical axis={axis} group={group} names={overview.names} />
        </div>
        <Partners axis={axis} group={group} />
      </div>
    </>
  );
}
