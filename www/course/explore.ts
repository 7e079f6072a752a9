import type { Demo } from "../demos/demos";
import { openDemo } from "../state/opening";

/** Leaves the course for the explorer, once its data is there. */
export async function explore(demo: Demo) {
  if (await openDemo(demo)) scrollTo(0, 0);
}
