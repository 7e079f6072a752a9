import { oneSnapshot, showRoles } from "../../state/roles/view";
import { chosenNode } from "../../state/view";
import { inSentence } from "../../words/roles";
import { mixInWords, sharesOf } from "./fitted";
import type { Fitted } from "./fitted";

/** The chosen actor's mix in the snapshot on show, and the way to its page. */
export function Chosen({ fitted }: { fitted: Fitted }) {
  const actor = chosenNode.value;
  if (actor === undefined) return <p class="note">Click an actor to follow them.</p>;
  return (
    <div class="chosen-actor">
      <h3>{inSentence(fitted.actors[actor]!)}</h3>
      <p class="note">{mixInWords(fitted, sharesOf(fitted.frame, oneSnapshot.value, actor), 3).join(", ")}</p>
      <button onClick={() => showRoles("actor")}>Open their page</button>{" "}
      <button onClick={() => (chosenNode.value = undefined)}>Clear</button>
    </div>
  );
}
