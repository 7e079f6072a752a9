import { useMemo, useState } from "preact/hooks";
import { palette } from "../../figure/colours";
import { useInformation } from "../../state/groups/answers";
import { pairs } from "../../state/groups/pairs";
import { periodNames } from "../../state/groups/periods";
import { interval, shown } from "../../state/groups/shown";
import { blocks, matrixMode, measure } from "../../state/groups/view";
import { hasEvents, runs } from "../../state/store";
import type { Data } from "../../state/store";
import { Switch } from "../../widgets/Switch";
import { Tick } from "../../widgets/Tick";
import { nouns } from "../../words/nouns";
import { capital } from "../../words/numbers";
import { useGlide } from "./glide";
import { MatrixFigure } from "./MatrixFigure";
import { byEvents, byInformation, byMargin } from "./shading";

const RELATIVE_MODES = [
  ["rows", "Row %"],
  ["columns", "Column %"],
  ["information", "Against expected"],
] as const;

/** More dots than this cannot be drawn smoothly, so they jump. */
const MOST_GLIDING = 10_000;

export function MatrixView({ data: { summary, overview } }: { data: Data }) {
  const [shownBlocks, period, wanted] = [blocks.value!, interval.value, matrixMode.value];
  const { rows, columns, undirected } = shownBlocks;
  const slice = period === undefined ? ({ of: "all" } as const) : ({ of: "interval", index: period } as const);
  const information = useInformation(wanted === "information" ? slice : undefined)?.answer;
  const mode = wanted === "information" && !shown.value ? "events" : wanted;
  const shading = useMemo(() => {
    if (information) return byInformation(information);
    const events =
      mode === "rows" || mode === "columns" ? byMargin(shownBlocks, mode === "rows" ? 0 : 1) : byEvents(shownBlocks);
    // While the information is on its way, a blank is less of a flash than other colours are.
    return mode === "information" ? { ...events, shadeOf: () => 64, textOf: () => "" } : events;
  }, [information ?? shownBlocks, mode, palette.value]);

  const [dotted, setDotted] = useState(true);
  const drawn = dotted && mode === "events" ? pairs.value : undefined;
  const nodes = drawn ? overview.names.length : 0;
  const goal = useMemo(
    () => (nodes ? ([rows.places(nodes), columns.places(nodes)] as const) : undefined),
    [rows, columns, nodes],
  );
  // Gliding takes a core, which a running fit has a better use for.
  const places = useGlide(goal, runs.groups.value?.phase !== "running" && (drawn?.length ?? 0) <= 3 * MOST_GLIDING);
  const dots = useMemo(() => drawn && places && { pairs: drawn, places }, [drawn, places]);

  const [source, target] = nouns(summary);
  const title = undirected ? "Who meets whom" : `${capital(source)}s (rows) to ${target}s (columns)`;
  return (
    <MatrixFigure
      name="matrix"
      title={period === undefined ? title : `${title}, ${periodNames.value[period]}`}
      shading={shading}
      dots={dots}
      controls={
        <Switch
          label="What the colours show"
          value={mode}
          options={[["events", capital(measure.value.noun)] as const, ...RELATIVE_MODES]}
          onChange={(to) => (matrixMode.value = to)}
        />
      }
    >
      {mode === "events" &&
        hasEvents.value &&
        (pairs.value ? (
          <Tick label="A dot for each pair in contact" checked={dotted} onChange={setDotted} />
        ) : (
          <span>Zoom in to see single pairs.</span>
        ))}
    </MatrixFigure>
  );
}
