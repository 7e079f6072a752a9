// The time from one frame to the next while a large result is hovered over, scrubbed, zoomed and simplified.
import { quantile } from "d3-array";
import { simulated } from "../inputs.mjs";
import { table } from "../table.mjs";

const FRAMES = 120;

/** Runs in the page: one input before each frame, sweeping across the element and back. Gives the frames' times. */
async function sweep([selector, gesture, count]) {
  const element = document.querySelector(selector);
  const { left, top, width, height } = element.getBoundingClientRect();
  const at = (share) => ({
    clientX: left + width * (0.2 + 0.7 * share),
    clientY: top + height * (0.3 + 0.4 * share),
    bubbles: true,
  });
  const point = (type, share) =>
    element.dispatchEvent(new PointerEvent(type, { ...at(share), pointerId: 1, buttons: 1 }));
  const gestures = {
    hover: (share) => point("pointermove", share),
    drag: (share, frame) => (frame === 0 && point("pointerdown", share), point("pointermove", share)),
    zoom: (share, frame) =>
      element.dispatchEvent(new WheelEvent("wheel", { ...at(0.5), ctrlKey: true, deltaY: frame < count / 2 ? -6 : 6 })),
    scroll: (share) => element.scrollTo(0, share * (element.scrollHeight - height)),
    slide(share) {
      element.value = Number(element.min) + share * (element.max - element.min);
      element.dispatchEvent(new Event("input", { bubbles: true }));
    },
  };
  // Frames in which a main figure is drawn again, which shows that the gesture does take effect.
  const [times, drawn, { clearRect }] = [[], new Set(), CanvasRenderingContext2D.prototype];
  CanvasRenderingContext2D.prototype.clearRect = function (...area) {
    if (this.canvas.closest(".main")) drawn.add(times.length);
    clearRect.apply(this, area);
  };
  for (let frame = 0, last = await new Promise(requestAnimationFrame); frame < count; frame++) {
    gestures[gesture](1 - Math.abs((2 * frame) / count - 1), frame);
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  point("pointerup", 0);
  element.dispatchEvent(new PointerEvent("pointerleave"));
  CanvasRenderingContext2D.prototype.clearRect = clearRect;
  return { times, drawn: drawn.size };
}

/** Each step is the buttons to press, and then what to sweep and how. */
const CASES = [
  {
    name: "cells",
    drawn: (shrink) =>
      `planted --events ${Math.ceil(12e6 / shrink)} --nodes 1200 --groups 300 --intervals 24 --noise 0.3`,
    query: "",
    size: ".kept .note",
    steps: {
      "hover over the matrix": [["Full model"], ".matrix .scene", "hover"],
      "scrub the periods": [[], ".timeline .scene", "drag"],
      "scrub, against expected": [["Against expected"], ".timeline .scene", "drag"],
      "zoom to single nodes": [["Events"], ".matrix .scene", "zoom"],
      "the detail slider": [["All time"], ".detail input[type=range]", "slide"],
    },
  },
  {
    name: "actors",
    drawn: (shrink) =>
      `drifting --actors ${Math.ceil(15_000 / shrink)} --roles 5 --steps 10 --persistence 0.9 --degree 12`,
    query: "?view=roles&roles=5",
    size: ".finding",
    steps: {
      "hover over the actors": [[], ".tiles .scene", "hover"],
      "scroll the actors": [[], ".tiles .stage", "scroll"],
      "hover over the space": [["Space"], ".space .scene", "hover"],
      "scrub the space": [[], ".time-control input", "slide"],
      "scrub the network": [["Network"], ".time-control input", "slide"],
    },
  },
];

export async function frames({ options, scratchDirectory, openPage }) {
  const figures = [];
  for (const { name, drawn, query, size, steps } of CASES.filter((each) => options.wants(each.name))) {
    const app = await openPage(query);
    await app.choose(simulated(name, drawn(options.shrink), scratchDirectory).path);
    await app.done();
    await app.page.waitForSelector(".finding-list li");
    let result;
    for (const [action, [buttons, selector, gesture]] of Object.entries(steps)) {
      for (const button of buttons) await app.press(button);
      await app.page.waitForTimeout(1500);
      result ??= (await app.text(size)).split(/[:.]/)[0];
      figures.push({ result, action, ...(await app.page.evaluate(sweep, [selector, gesture, FRAMES])) });
    }
    await app.close();
  }
  const milliseconds = (share) => (row) => `${Math.round(quantile(row.times, share))} ms`;
  const columns = {
    Result: (row) => row.result,
    Action: (row) => row.action,
    "Frames redrawn": (row) => row.drawn,
    Median: milliseconds(0.5),
    "95th percentile": milliseconds(0.95),
    Longest: milliseconds(1),
  };
  return {
    figures,
    markdown: `One input before each of ${FRAMES} frames, without a graphics card. At 60 frames a second, 17 ms is the least.\n\n${table(figures, columns)}`,
  };
}
