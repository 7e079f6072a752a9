// Presenting and embedding, which the style sheet carries out.
import { effect } from "@preact/signals";
import { embedding, presenting } from "../state/page";

/** Presses the button in view that has the key as its shortcut, or else the first. */
function press(event: KeyboardEvent) {
  const typing = (event.target as Element).matches("input:not([type=range], [type=checkbox]), select, textarea");
  if (!presenting.value || typing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape" && !document.querySelector("dialog[open], .popup:not([hidden])")) presenting.value = false;
  const buttons = [...document.querySelectorAll<HTMLButtonElement>("button[aria-keyshortcuts]:enabled")].filter(
    (button) => button.getAttribute("aria-keyshortcuts") === event.key.toUpperCase(),
  );
  const inView = (button: Element) => Math.abs(button.getBoundingClientRect().top - innerHeight / 2) < innerHeight / 2;
  (buttons.find(inView) ?? buttons[0])?.click();
}

export function followManner() {
  const root = document.documentElement;
  addEventListener("keydown", press);
  effect(() => {
    root.classList.toggle("presenting", presenting.value);
    if (embedding.value) root.dataset.embed = embedding.value.embed.replaceAll(".", " ");
    else delete root.dataset.embed;
  });
}
