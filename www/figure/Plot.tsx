import { effect } from "@preact/signals";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CanvasPen } from "./canvas";
import type { Room, Scene } from "./scene";
import { pointerAt } from "./surface";
import { Tooltip } from "./Tooltip";

/** A press that moves further than this is a drag, and no click. */
const SLOP = 4;

interface Props {
  scene: Scene;
  room: Room;
  label: string;
}

/** A scene on two canvases, so that pointing and choosing never draw the data again. */
export function Plot({ scene, room: { width, height }, label }: Props) {
  const [element, below, above] = [
    useRef<HTMLDivElement>(null),
    useRef<HTMLCanvasElement>(null),
    useRef<HTMLCanvasElement>(null),
  ];
  const [pointer, setPointer] = useState<[x: number, y: number]>();
  const [reached, setReached] = useState<number>();
  const { current: presses } = useRef({ at: new Map<number, [number, number]>(), moved: 0 });
  const { spots } = scene;
  const index = pointer
    ? spots?.indexAt(...pointer)
    : reached !== undefined && reached < (spots?.count ?? 0)
      ? reached
      : undefined;
  const spot = index === undefined ? undefined : spots!.get(index);

  useLayoutEffect(() => scene.draw(new CanvasPen(below.current!, width, height)), [scene]);
  useLayoutEffect(
    () =>
      effect(() => {
        if (!scene.mark && !spots) return;
        const pen = new CanvasPen(above.current!, width, height);
        scene.mark?.(pen);
        spot?.outline?.(pen);
      }),
    [scene, index],
  );

  function onPointerDown(event: PointerEvent) {
    if (event.button !== 0) return;
    presses.at.set(event.pointerId, pointerAt(event));
    presses.moved = 0;
    if (scene.drag) element.current!.setPointerCapture(event.pointerId);
  }

  function onPointerMove(event: PointerEvent) {
    const [[x, y], last] = [pointerAt(event), presses.at.get(event.pointerId)];
    setPointer(last && scene.drag ? undefined : [x, y]);
    if (!last) return;
    presses.at.set(event.pointerId, [x, y]);
    presses.moved += Math.hypot(x - last[0], y - last[1]);
    const other = [...presses.at].find(([id]) => id !== event.pointerId)?.[1];
    const apart = ([a, b]: [number, number]) => Math.hypot(a - other![0], b - other![1]) || 1;
    if (other) scene.zoom?.(...other, apart([x, y]) / apart(last));
    else if (presses.moved > SLOP) scene.drag?.(x, y, x - last[0], y - last[1]);
  }

  function onClick(event: MouseEvent) {
    const clicked = scene.drag && presses.moved > SLOP ? undefined : spots?.indexAt(...pointerAt(event));
    if (clicked !== undefined) spots!.get(clicked).choose?.();
  }

  function onWheel(event: WheelEvent) {
    // The wheel alone scrolls the page. A pinch on a touchpad comes as the wheel with Ctrl.
    if (!scene.zoom || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    scene.zoom(...pointerAt(event), 2 ** (-Math.max(-40, Math.min(40, event.deltaY)) / 80));
  }

  function takes(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    if (scene.key?.(event)) return true;
    const factor = { "+": 2, "=": 2, "-": 0.5 }[event.key];
    if (factor && scene.zoom) return (scene.zoom(spot?.x ?? width / 2, spot?.y ?? height / 2, factor), true);
    if (!spots?.count) return false;
    if ((event.key === "Enter" || event.key === " ") && spot?.choose) return (spot.choose(), true);
    const { count, columns = 1 } = spots;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (step === undefined && event.key !== "Escape") return false;
    setPointer(undefined);
    setReached(step === undefined ? undefined : index === undefined ? 0 : (index + step + count) % count);
    return true;
  }

  const release = (event: PointerEvent) => presses.at.delete(event.pointerId);
  const corner = spot && element.current?.getBoundingClientRect();
  const [x, y] = pointer ?? [spot?.x ?? 0, spot?.y ?? 0];
  const operable = spots !== undefined || scene.key !== undefined;
  return (
    <div
      ref={element}
      class={`scene${scene.drag ? " draggable" : ""}${spot?.choose ? " choosable" : ""}`}
      role={operable ? "application" : "img"}
      aria-label={operable ? `${label}. The arrow keys move about it.` : label}
      tabIndex={operable ? 0 : undefined}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={release}
      onPointerCancel={release}
      onPointerLeave={(event) => (release(event), setPointer(undefined))}
      onClick={onClick}
      onDblClick={(event) => scene.zoom?.(...pointerAt(event), event.shiftKey ? 0.4 : 2.5)}
      onWheel={onWheel}
      onKeyDown={(event) => takes(event) && event.preventDefault()}
      onBlur={() => setReached(undefined)}
    >
      <canvas ref={below} />
      <canvas ref={above} width={0} height={0} />
      <div aria-live={pointer ? "off" : "polite"}>
        {corner && spot.lines.length > 0 && (
          <Tooltip at={[corner.left + x, corner.top + y]}>
            {spot.lines.map((line, at) => (at === 0 ? <strong key={at}>{line}</strong> : <span key={at}>{line}</span>))}
          </Tooltip>
        )}
      </div>
    </div>
  );
}
