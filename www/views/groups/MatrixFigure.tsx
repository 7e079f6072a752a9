import { range } from "d3-array";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Figure } from "../../figure/Figure";
import type { Table } from "../../figure/scene";
import { Zoom } from "../../figure/Zoom";
import { groupLabels, groupNames } from "../../state/groups/names";
import { groupsFrame } from "../../state/groups/shown";
import { blocks, chooseBlock, matrixWindow, selected } from "../../state/groups/view";
import { data } from "../../state/store";
import { chosenNode } from "../../state/view";
import { groupHues } from "./hues";
import { matrix, zoomLimits } from "./matrix";
import type { Matrix } from "./matrix";
import type { Shading } from "./shading";

/** A row for each block that has anything to show. */
export function blockTable({ columns, cells }: Shading): Table {
  const [[sources, targets], { undirected }] = [groupNames.value, blocks.value!];
  const rows = sources.flatMap((source, row) =>
    range(undirected ? row : 0, targets.length)
      .filter((column) => cells(row, column).some(Boolean))
      .map((column) => [source, targets[column]!, ...cells(row, column)]),
  );
  return { columns: [...(undirected ? ["Between", "And"] : ["From", "To"]), ...columns], rows };
}

interface Props {
  name: string;
  title: string;
  note?: ComponentChildren;
  shading: Shading;
  dots?: Matrix["dots"];
  controls: ComponentChildren;
  children?: ComponentChildren;
}

/** The blocks on show, in any colouring. */
export function MatrixFigure({ shading, dots, controls, ...rest }: Props) {
  const [shown, names, labels, hues] = [blocks.value!, groupNames.value, groupLabels.value, groupHues.value];
  const [{ hierarchy }, nodes] = [groupsFrame.value!, data.value!.overview.names];
  const chart = useMemo(
    () =>
      matrix({
        blocks: shown,
        shading,
        hierarchy,
        nodes,
        names,
        labels,
        hues,
        dots,
        window: matrixWindow,
        selected: () => ({ cell: selected.value, node: chosenNode.value }),
        choose(cell, node) {
          chooseBlock(cell);
          chosenNode.value = node;
        },
      }),
    [shown, shading, names, hues, dots, matrixWindow.value],
  );
  const [row, column] = selected.value;
  const { rows, columns } = shown;
  const focus: [number, number] = [
    columns.start(column) + columns.width(column) / 2,
    rows.start(row) + rows.width(row) / 2,
  ];
  return (
    <Figure
      {...rest}
      chart={chart}
      legend={shading.legend}
      table={() => blockTable(shading)}
      controls={
        <>
          {controls}
          <Zoom window={matrixWindow} limits={zoomLimits(shown)} focus={focus} />
        </>
      }
    />
  );
}
