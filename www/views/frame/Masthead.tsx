import type { ComponentChildren } from "preact";
import { asset } from "../../engine/spawn";
import { problem } from "../../state/store";
import { Status } from "./Status";
import logo from "../../logo.svg";

/** The name, the status line and any problem. `children` are its buttons. */
export function Masthead({ showsFit, children }: { showsFit: boolean; children?: ComponentChildren }) {
  return (
    <>
      <header class="masthead">
        <span class="brand">
          <img src={asset(logo)} alt="" /> Blocktide
        </span>
        <Status showsFit={showsFit} />
        {children}
      </header>
      {problem.value && (
        <div class="problem">
          <p role="alert">{problem.value}</p>
          <button class="quiet" onClick={() => (problem.value = undefined)}>
            Dismiss
          </button>
        </div>
      )}
    </>
  );
}
