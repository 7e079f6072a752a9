import type { Lens } from "../../engine/protocol";
import { roleColour } from "../../figure/colours";
import type { Heading } from "../../figure/heat";
import { runs } from "../../state/store";
import { namesOnShow } from "../../state/subject";
import { groupHues } from "../groups/hues";

/** The groups of one axis at the detail on show, or the roles. */
export function headingsOnShow(lens: Lens, axis: number): Heading[] {
  if (lens === "groups")
    return namesOnShow(lens)[axis]!.map((name, group) => ({ name, colour: groupHues.value[axis]![group] }));
  return namesOnShow(lens)[0]!.map((name, role) => ({ name, colour: roleColour(runs.roles.value!.frame!, role) }));
}
