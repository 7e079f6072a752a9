import { batch } from "@preact/signals";
import { useState } from "preact/hooks";
import type { Side } from "../../state/groups/bands";
import { groupNames, renameGroup } from "../../state/groups/names";
import { anchor, shown } from "../../state/groups/shown";
import { bands, blocks, isShared, measure, selected, setSide } from "../../state/groups/view";
import type { Data } from "../../state/store";
import { chosenNode, groupsView } from "../../state/view";
import { Rename } from "../../widgets/Rename";
import { getSharedNoun, nouns } from "../../words/nouns";
import { counted, percent, whole } from "../../words/numbers";
import { groupHues } from "./hues";

const FIRST = 8;

interface Props {
  word: string;
  noun: string;
  axis: Side;
  group: number;
  names: string[];
}

/** The members of one group, the most typical first. */
function Members({ word, noun, axis, group, names }: Props) {
  const [limit, setLimit] = useState(FIRST);
  const [groups, name] = [bands.value![axis], groupNames.value[axis][group]!];
  const [members, first, { events, typicality }] = [groups.members(group), groups.offsets[group]!, groups.clusters];
  const open = () =>
    batch(() => {
      setSide(axis);
      groupsView.value = "group";
    });
  return (
    <div class="members">
      <h4>
        {word} <span class="swatch" style={{ background: groupHues.value[axis][group] }} />
        <button
          class="quiet"
          title={`${name}: ${counted(members.length, noun)}`}
          disabled={!shown.value}
          onClick={open}
        >
          <bdi>{name}</bdi>
        </button>
        {shown.value && <Rename name={name} onRename={(to) => renameGroup(axis, group, to)} />}
      </h4>
      <ul tabIndex={0} aria-label={`Members of ${name}`}>
        {Array.from(members.subarray(0, limit), (node, at) => (
          <li
            key={node}
            class={node === chosenNode.value ? "chosen" : undefined}
            style={{ "--typicality": percent(typicality[first + at]!) }}
            title={`${names[node]}: ${percent(typicality[first + at]!)} typical, ${counted(events[first + at]!, "event")} in all`}
          >
            <bdi>{names[node]}</bdi>
          </li>
        ))}
        {members.length > limit && (
          <li class="more">
            <button class="quiet" onClick={() => setLimit(limit + 300)}>
              and {whole(members.length - limit)} more
            </button>
          </li>
        )}
      </ul>
    </div>
  );
}

/** The chosen block's two groups. */
export function Selection({ data: { summary, overview } }: { data: Data }) {
  const [cell, node] = [selected.value, chosenNode.value];
  const undirected = summary.direction === "undirected";
  const words = isShared.value && cell[0] === cell[1] ? ["Among"] : undirected ? ["Between", "And"] : ["From", "To"];
  const block =
    node === undefined ? (
      `The ${anchor.value ? "chosen" : "busiest"} block`
    ) : (
      <>
        The block of <bdi>{overview.names[node]}</bdi>
      </>
    );
  return (
    <section class="selection">
      <h3>
        {block}: {measure.value.describe(blocks.value!.events(...cell))}
      </h3>
      {words.map((word, at) => {
        const axis = at as Side;
        return (
          <Members
            key={`${axis} ${cell[axis]}`}
            word={word}
            noun={isShared.value ? getSharedNoun(summary) : nouns(summary)[axis]}
            axis={axis}
            group={cell[axis]}
            names={overview.names}
          />
        );
      })}
    </section>
  );
}
