// Code that the start page and a first fit can do without is fetched when it is first wanted.
import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { problem } from "../state/store";

export function showUnloaded() {
  problem.value = "This part could not be loaded. Check the connection, and reload the page.";
}

/** Gives a function whose first call fetches a module. A view that calls it is drawn again when the module has come. */
export function onDemand<Module>(load: () => Promise<Module>) {
  const loaded = signal<Module | undefined>(undefined);
  let asked: Promise<unknown> | undefined;
  return () => {
    asked ??= load().then((module) => (loaded.value = module), showUnloaded);
    return loaded.value;
  };
}

/** A component that shows nothing until its code has come. */
export function lazy<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const component = onDemand(load);
  return function Lazy(props: Props) {
    const Loaded = component();
    return Loaded ? <Loaded {...props} /> : null;
  };
}
