import { renameRole } from "../../state/roles/names";
import { showRoles } from "../../state/roles/view";
import { Rename } from "../../widgets/Rename";
import { inSentence, isSpare, roleInWords, shareInWords } from "../../words/roles";
import type { Fitted } from "./fitted";

/** So few roles leave room for another figure below their list. */
export const FEW = 3;

/** Each role with its share, how it links and who has most of it. Roles are renamed here. */
export function RoleList({ fitted, settled = true }: { fitted: Fitted; settled?: boolean }) {
  const { frame, roles, overview, undirected } = fitted;
  const names = roles.map(({ name }) => name);
  return (
    <ul
      class={`role-list${roles.length > 5 ? " crowded" : roles.length <= FEW ? " few" : ""}`}
      aria-label="The roles"
      tabIndex={0}
    >
      {frame.descriptions.map((description, role) => (
        <li key={role} style={{ borderColor: roles[role]!.colour }}>
          <div class="role-head">
            <bdi class="role-name" title={names[role]}>
              {names[role]}
            </bdi>
            {settled && <Rename name={names[role]!} onRename={(name) => renameRole(role, name)} />}
            {isSpare(description) && (
              <span class="flag" title="Fewer roles may fit as well">
                {description.empty ? "Empty" : "Duplicate"}
              </span>
            )}
            <span class="note role-share" title="Its share of all memberships">
              {shareInWords(description.share)}
            </span>
          </div>
          <p class="links" title={roleInWords(description, names, undirected)}>
            {roleInWords(description, names, undirected)}
          </p>
          {!description.empty && !description.inactive && (
            <p class="note strongest" title="Its strongest members">
              {frame.members[role]!.map((actor) => (
                <button key={actor} disabled={!settled} onClick={() => showRoles("actor", { actor })}>
                  {inSentence(overview.names[actor]!)}
                </button>
              ))}
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}
