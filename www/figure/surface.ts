// What a figure needs to know of its place.
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** An element's inner size, and its font size, by which figures grow with the page. */
export function useSize<Target extends HTMLElement>() {
  const ref = useRef<Target>(null);
  const [size, setSize] = useState({ width: 0, height: 0, em: 16 });
  useLayoutEffect(() => {
    const element = ref.current!;
    function measure() {
      const em = parseFloat(getComputedStyle(element).fontSize);
      const { clientWidth: width, clientHeight: height } = element;
      setSize((old) => (old.width === width && old.height === height && old.em === em ? old : { width, height, em }));
    }
    // The observer's first call comes with the next frame's own layout. Measuring now would force a second one.
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [ref, size] as const;
}

/** Where a pointer is within the element that listens to it. */
export function pointerAt({ clientX, clientY, currentTarget }: MouseEvent): [x: number, y: number] {
  const { left, top } = (currentTarget as Element).getBoundingClientRect();
  return [clientX - left, clientY - top];
}
