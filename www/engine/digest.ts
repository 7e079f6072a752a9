/** FNV-1a, as a short word. It is for telling accidents, and is no protection against anyone. */
export function digest(...lists: ArrayLike<number>[]) {
  let hash = 0x811c9dc5;
  for (const list of lists) for (let at = 0; at < list.length; at++) hash = Math.imul(hash ^ list[at]!, 0x01000193);
  return (hash >>> 0).toString(36);
}
