import type { ComponentChildren } from "preact";
import type { Simulator } from "../../../wasm/blocktide";
import { Waiting } from "../../parts/Waiting";
import { Takeaway } from "./Takeaway";

interface Props {
  simulator: Simulator;
  /** The last fit, and whether it is of these settings. */
  result: ComponentChildren;
  current: boolean;
  /** The simulator's controls. */
  children: ComponentChildren;
}

export function Bench({ simulator, result, current, children }: Props) {
  return (
    <>
      <div class="wide workbench">
        <div class="knobs">{children}</div>
        <div class="bench-result" aria-busy={!current}>
          {result ?? <Waiting>{current ? "This draw could not be fitted. Try other settings." : undefined}</Waiting>}
        </div>
      </div>
      <Takeaway simulator={simulator} />
    </>
  );
}
