// The first figures take long, while their code is compiled and their fonts are loaded. So the page builds them once
// from drawn data, unseen, before anything is dropped.
import { signal } from "@preact/signals";
import { render } from "preact";
import type { Rehearsed } from "../../engine/protocol";
import { CanvasPen } from "../../figure/canvas";
import { WHOLE } from "../../figure/window";
import { Blocks } from "../../state/groups/blocks";
import { CostCurve } from "../lens/CostCurve";
import { ReadingStrip } from "../reading/ReadingStrip";
import { matrix } from "./matrix";
import { byEvents } from "./shading";

export function rehearseFigures({ frame, ...reading }: Rehearsed) {
  const data = { ...reading, input: { name: "", files: [], options: {} } };
  const stage = document.body.appendChild(document.createElement("div"));
  render([<ReadingStrip key="strip" data={data} />, <CostCurve key="cost" costs={[]} meaning="" />], stage);
  const em = parseFloat(getComputedStyle(stage).fontSize);
  render(null, stage);
  stage.remove();

  const blocks = new Blocks(frame, undefined, false);
  const names = [frame.sources.names, frame.targets.names] as const;
  const chart = matrix({
    blocks,
    shading: byEvents(blocks),
    hierarchy: frame.hierarchy,
    nodes: reading.overview.names,
    names,
    labels: names,
    hues: [[], []],
    window: signal(WHOLE),
    selected: () => ({ cell: [0, 0], node: undefined }),
    choose() {},
  });
  for (const side of [12 * em, 36 * em]) {
    chart({ width: side, height: side, em }).draw(new CanvasPen(document.createElement("canvas"), side, side));
  }
}
