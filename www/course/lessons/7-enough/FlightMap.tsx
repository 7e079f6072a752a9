import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { demos } from "../../../demos/demos";
import { hue } from "../../../figure/colours";
import { Figure } from "../../../figure/Figure";
import { WHOLE } from "../../../figure/window";
import { Zoom } from "../../../figure/Zoom";
import { useLatest } from "../../../state/latest";
import { problem } from "../../../state/store";
import { atlas, MAP_LIMITS, survey } from "../../../views/groups/atlas";
import { outlinesAtHand } from "../../../views/groups/outlines";
import { counted, percent, whole } from "../../../words/numbers";
import { explore } from "../../explore";
import { ask } from "../../lab/ask";
import { Dial } from "../../parts/Dial";
import { Waiting } from "../../parts/Waiting";
import { ranged } from "../../settings";
import { shapeInWords } from "../../words";
import type { flights } from "./flights";

const DEMO = demos.find(({ id }) => id === "flights")!;
const detail = ranged("groups", 6, 2, 12);

async function fitFlights() {
  const [file, details] = await Promise.all(
    [DEMO.source as string, DEMO.details!].map((url) =>
      fetch(url)
        .then((response) => (response.ok ? response.blob() : undefined))
        .catch(() => undefined),
    ),
  );
  if (file && details) return ask((lab) => lab.flights(file, details, DEMO.options, detail.max));
  problem.value = "The flights could not be loaded. Check the connection and try again.";
  return undefined;
}

function Airports({ level }: { level: Awaited<ReturnType<typeof flights>>["levels"][number] }) {
  const window = useSignal(WHOLE);
  const sites = useMemo(
    () =>
      level.groups
        .flatMap(({ members, leader, slot }) =>
          members.map((member) => ({ ...member, leader, slot, label: member.name === leader ? leader : undefined })),
        )
        .filter(({ place }) => Number.isFinite(place[0])),
    [level],
  );
  const chart = useMemo(() => {
    const layer = {
      colourOf: (at: number) => hue(sites[at]!.slot),
      lines: (at: number) => [sites[at]!.name, `With ${sites[at]!.leader}`, counted(sites[at]!.events, "departure")],
      flows: [],
    };
    return atlas({ sites, layers: [layer], window, isChosen: () => false, choose() {} }, survey(sites));
  }, [sites, window.value, outlinesAtHand.value]);
  return (
    <Figure
      name="airports"
      title={`${counted(level.groups.length, "group")} of origins keep ${percent(level.kept)} of the saving`}
      note={`A disc’s area stands for its departures, and each group is named after its busiest airport. ${DEMO.credit}`}
      chart={chart}
      legend={[{ swatches: level.groups.map(({ slot, leader }) => [hue(slot), leader]) }]}
      controls={<Zoom window={window} limits={MAP_LIMITS} />}
      table={() => ({
        columns: ["Airport", "Group", "Longitude", "Latitude", "Departures"],
        rows: sites.map(({ name, leader, place, events }) => [name, leader, ...place.map(String), events]),
      })}
    />
  );
}

export function FlightMap() {
  const { answer, current } = useLatest(0, fitFlights);
  if (!answer)
    return <Waiting>{current ? "The flights are not at hand." : "Reading the flights, and searching…"}</Waiting>;
  return (
    <>
      <p>
        A quick search of these {whole(answer.events)} flights has just paid for {shapeInWords(answer.shape)}. With this
        much data the trouble is the opposite one: more detail is justified than anyone can read. So we simplify, by
        making the merge that costs least, again and again.
      </p>
      <div class="dials">
        <Dial label="Groups of origins" {...detail} />
        <button onClick={() => void explore({ ...DEMO, view: { ...DEMO.view, settings: { criterion: "modl" } } })}>
          Open the flights in the explorer
        </button>
      </div>
      <div class="wide">
        <Airports level={answer.levels[detail.setting.value - 1]!} />
      </div>
      <p>
        Airports share a group when they send flights to the same places at the same hours. Neighbours tend to do that,
        and a map appears that the search never saw. Look for the exceptions: a big hub can have more in common with a
        distant hub than with the small airports around it.
      </p>
    </>
  );
}
