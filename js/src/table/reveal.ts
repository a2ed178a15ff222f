import { useLayoutEffect, useRef } from "preact/hooks";

/**
 * A ref for a box. If it is crowded, it scrolls to the child that `selector` finds whenever its
 * content changes. The notebook stays where it is, as it would not with `scrollIntoView`.
 */
export function useReveal<T extends HTMLElement>(
  selector: string,
  isCrowded: boolean,
  content: string,
) {
  const box = useRef<T>(null);
  useLayoutEffect(() => {
    if (!isCrowded) return;
    requestAnimationFrame(() => {
      const child = box.current?.querySelector<HTMLElement>(selector);
      if (!box.current || !child) return;
      const left = child.offsetLeft + child.offsetWidth - box.current.clientWidth + 40;
      box.current.scrollTo(left, child.offsetTop - 4);
    });
  }, [content]);
  return box;
}
