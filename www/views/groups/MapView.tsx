import { useSignal } from "@preact/signals";
import { max, quantile, range, sum } from "d3-array";
import { geoDistance } from "d3-geo";
import { useMemo } from "preact/hooks";
import { palette, signedShadeOf } from "../../figure/colours";
import { Figure } from "../../figure/Figure";
import type { Key } from "../../figure/scene";
import { WHOLE } from "../../figure/window";
import { Zoom } from "../../figure/Zoom";
import { useChanges, useInformation } from "../../state/groups/answers";
import type { Bands } from "../../state/groups/bands";
import { groupLabels, groupNames } from "../../state/groups/names";
import { periodNames } from "../../state/groups/periods";
import { anchor, groupsFrame, interval } from "../../state/groups/shown";
import { bands, mapMode, measure, selected, side, undirected } from "../../state/groups/view";
import type { Data } from "../../state/store";
import { chosenNode } from "../../state/view";
import type { ChangeFrame, Slice } from "../../wasm/blocktide";
import { Switch } from "../../widgets/Switch";
import { nouns } from "../../words/nouns";
import { capital, counted } from "../../words/numbers";
import { atlas, centreOf, MAP_LIMITS, survey } from "./atlas";
import type { Layer } from "./atlas";
import { groupHues } from "./hues";
import { outlinesAtHand } from "./outlines";
import { timesExpected } from "./shading";
import { SideSwitch } from "./SideSwitch";

const MODES = [
  ["groups", "Groups"],
  ["excess", "Excess traffic"],
  ["partners", "One group’s partners"],
] as const;
const MOST_PANELS = 24;
const MOST_FLOWS = 8;

const placeOf = (places: number[], node: number): [number, number] => [places[2 * node]!, places[2 * node + 1]!];
const placed = (places: number[]) => (node: number) => Number.isFinite(places[2 * node]);

/** Arrows between the centres of the groups whose share of the events is furthest above its usual one. */
function flows({ before, after }: ChangeFrame, [rows, columns]: readonly [Bands, Bands], places: number[]) {
  const centre = (groups: Bands, group: number) =>
    centreOf([...groups.members(group)].filter(placed(places)).map((node) => placeOf(places, node)));
  const rise = (at: number) => after[at]! - before[at]!;
  const rising = range(after.length)
    .filter((at) => rise(at) > 0)
    .sort((a, b) => rise(b) - rise(a))
    .slice(0, 5 * MOST_FLOWS);
  const arrows = rising.map((at) => ({
    from: centre(rows, Math.floor(at / columns.count)),
    to: centre(columns, at % columns.count),
    weight: rise(at),
  }));
  // Traffic that stays in one area has no direction to show.
  const length = ({ from, to }: (typeof arrows)[number]) => geoDistance(from, to);
  const far = arrows.filter((arrow) => length(arrow) > 0.2 * max(arrows, length)!).slice(0, MOST_FLOWS);
  return far.map((arrow) => ({ ...arrow, weight: arrow.weight / far[0]!.weight }));
}

export function MapView({ data: { summary, overview } }: { data: Data }) {
  const [places, periods, own] = [overview.places!, periodNames.value, side.value];
  const mode = periods.length > 1 ? mapMode.value : "groups";
  const axis = mode === "partners" && !undirected.value ? (own === 0 ? 1 : 0) : own;
  const [groups, names, labels, hues] = [
    bands.value![axis],
    groupNames.value[axis],
    groupLabels.value[axis],
    groupHues.value[axis],
  ];
  const slices: Record<typeof mode, Slice | undefined> = {
    groups: undefined,
    excess: { of: own === 0 ? "sources" : "targets" },
    partners: { of: own === 0 ? "source" : "target", index: selected.value[own] },
  };
  const asked = useInformation(slices[mode]);
  const table = asked?.question.of === slices[mode]?.of ? asked?.answer : undefined;
  const times = interval.value === undefined ? range(Math.min(periods.length, MOST_PANELS)) : [interval.value];
  const changes = useChanges(
    mode === "excess" && !undirected.value ? times.map((period) => [undefined, period]) : undefined,
  );

  const { sites, land } = useMemo(() => {
    const all = range(groups.count).flatMap((group) => {
      const members = Array.from(groups.members(group), (node, at) => ({
        node,
        group,
        place: placeOf(places, node),
        events: groups.clusters.events[groups.offsets[group]! + at]!,
      }));
      return members
        .filter(({ node }) => placed(places)(node))
        .map((site, at) => ({ ...site, label: at === 0 ? labels[group] : undefined }));
    });
    return { sites: all, land: all.length > 0 ? survey(all) : undefined };
  }, [groups, labels, places]);

  const ratio = (site: number, period: number) => table!.ratios[sites[site]!.group * table!.columns + period]!;
  const meanAmount = summary.columns.weight ? sum(groupsFrame.value!.totals) / summary.events : 1;
  // The scale is of doublings, and ends where most groups with many events do.
  const reach = table
    ? Math.max(
        0.3,
        Math.min(
          2,
          quantile(
            table.ratios.filter((_, at) => table.counts[at]! >= 50 * meanAmount),
            0.9,
            (value) => Math.abs(Math.log2(value)),
          ) ?? 1,
        ),
      )
    : 1;
  const window = useSignal(WHOLE);
  const chart = useMemo(() => {
    const about = (site: number) => [
      overview.names[sites[site]!.node]!,
      `In ${names[sites[site]!.group]}`,
      counted(sites[site]!.events, "event"),
    ];
    const layers: Layer[] = !table
      ? [
          {
            colourOf: (site) => (mode === "groups" ? hues[sites[site]!.group]! : palette.value.empty),
            lines: about,
            flows: [],
          },
        ]
      : times.map((period) => {
          const change = changes?.answer[changes.question.findIndex(([, after]) => after === period)];
          return {
            title: times.length > 1 ? capital(periods[period]!) : undefined,
            colourOf: (site) => palette.value.diverging[signedShadeOf(Math.log2(ratio(site, period)) / reach)]!,
            lines: (site) => [...about(site), `Its group has ${timesExpected(ratio(site, period))} its usual share`],
            flows: change && times.length <= 6 ? flows(change, bands.value!, places) : [],
          };
        });
    const isChosen = (site: number) =>
      chosenNode.value === undefined
        ? anchor.value !== undefined && axis === own && sites[site]!.group === selected.value[axis]
        : sites[site]!.node === chosenNode.value;
    return land
      ? atlas({ sites, layers, window, isChosen, choose: (site) => (chosenNode.value = sites[site]!.node) }, land)
      : () => ({ draw() {} });
  }, [sites, hues, table, changes, mode, interval.value, window.value, outlinesAtHand.value]);

  const noun = nouns(summary)[axis];
  const when = mode !== "groups" && interval.value !== undefined ? `, ${periods[interval.value]}` : "";
  const titles = {
    groups: `${capital(noun)}s by group`,
    excess: `Busier than usual${when}`,
    partners: `Whom ${groupLabels.value[own][selected.value[own]]} favours${when}`,
  };
  const missing = groups.clusters.nodes.length - sites.length;
  const notes = [
    "A disc’s area stands for its events.",
    changes && times.length <= 6 && "Arrows join the groups whose traffic is furthest above its usual share.",
    table && times.length > 1 && times.length < periods.length && `These are the first ${times.length} periods.`,
    land?.beyond && window.value === WHOLE && `Zoom out for ${counted(land.beyond, "far place")}.`,
    missing > 0 && `${counted(missing, noun)} without coordinates left out.`,
  ];
  const legend: Key[] =
    mode === "groups"
      ? [{ swatches: labels.length <= 20 ? labels.map((label, group) => [hues[group]!, label]) : [] }]
      : [
          {
            ramp: palette.value.diverging,
            low: `Its group’s share of the period’s ${measure.value.noun}: ${timesExpected(2 ** -reach)}`,
            high: `${timesExpected(2 ** reach)} the usual`,
          },
        ];
  return (
    <Figure
      name="map"
      title={titles[mode]}
      note={notes.filter(Boolean).join(" ")}
      chart={chart}
      legend={legend}
      table={() => ({
        columns: [
          capital(noun),
          "Group",
          "Longitude",
          "Latitude",
          "Events",
          ...(table ? times.map((period) => capital(periods[period]!)) : []),
        ],
        rows: sites.map(({ node, group, place, events }, site) => [
          overview.names[node]!,
          names[group]!,
          ...place.map(String),
          events,
          ...(table ? times.map((period) => ratio(site, period)) : []),
        ]),
      })}
      controls={
        <>
          <SideSwitch summary={summary} />
          {periods.length > 1 && (
            <Switch
              label="What the colours show"
              value={mode}
              options={MODES}
              onChange={(to) => (mapMode.value = to)}
            />
          )}
          <Zoom window={window} limits={MAP_LIMITS} />
        </>
      }
    />
  );
}
