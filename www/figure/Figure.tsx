import type { ComponentChildren } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { saveFile, saveTable } from "../state/save";
import { Menu } from "../widgets/Menu";
import { showUnloaded } from "../widgets/onDemand";
import { palette } from "./colours";
import { Legend } from "./Legend";
import { Plot } from "./Plot";
import type { Chart, Key, Table } from "./scene";
import { useSize } from "./surface";
import { TableForm } from "./TableForm";

interface Props {
  /** Its class, and a part of its files' names. */
  name: string;
  title: string;
  note?: ComponentChildren;
  /** It is drawn again when this function, its room or the colour scheme is another, so keep it with `useCallback`. */
  chart: Chart;
  table(): Table;
  legend?: Key[];
  /** Beside the title. */
  controls?: ComponentChildren;
  /** A CSS length. Without one, the style sheet gives it, or the figure fills its column. */
  height?: string;
  /** After the legend, on its line. */
  children?: ComponentChildren;
}

/** A chart with its caption and legend, which can be shown as a table and saved. */
export function Figure({ name, title, note, chart, table, legend = [], controls, height, children }: Props) {
  const [ref, room] = useSize<HTMLDivElement>();
  const caption = useRef<HTMLParagraphElement>(null);
  const [tabular, setTabular] = useState(false);
  const colours = palette.value;
  const scene = useMemo(() => (room.width > 0 && room.height > 0 ? chart(room) : undefined), [chart, room, colours]);
  function savePicture(form: "svg" | "png") {
    const sheet = { title, note: caption.current?.textContent ?? "", scene: scene!, room, legend };
    import("./sheet").then(
      async ({ asPng, asSvg }) => saveFile(form === "svg" ? asSvg(sheet) : await asPng(sheet), `${name}.${form}`),
      showUnloaded,
    );
  }
  return (
    <figure class={name}>
      <figcaption class="with-controls">
        <div class="heading">
          <h3>{title}</h3>
          {note && (
            <p ref={caption} class="note">
              {note}
            </p>
          )}
        </div>
        <div class="tools">
          {controls}
          <Menu label="⋯" title={`Table and files of “${title}”`} quiet>
            <button onClick={() => setTabular(!tabular)}>Show as a {tabular ? "figure" : "table"}</button>
            <button onClick={() => savePicture("svg")}>Save as SVG</button>
            <button onClick={() => savePicture("png")}>Save as PNG</button>
            <button onClick={() => void saveTable(table(), name)}>Save as CSV</button>
          </Menu>
        </div>
      </figcaption>
      <div ref={ref} class="stage" style={height ? { height, flex: "none", minHeight: 0 } : undefined}>
        {tabular ? (
          <TableForm table={table()} label={title} />
        ) : (
          scene && <Plot scene={scene} room={room} label={title} />
        )}
      </div>
      {(legend.length > 0 || children) && <Legend keys={legend}>{children}</Legend>}
    </figure>
  );
}
