// Hooks that know nothing of tables or lessons.

import { useLayoutEffect, useMemo, useReducer, useRef } from "preact/hooks";

/** A function that draws the component again. */
export function useRedraw(): () => void {
  return useReducer<number, void>((count) => count + 1, 0)[1];
}

/** A ref to the latest render's value, for listeners and timers that outlive a render. */
export function useLatest<T>(value: T): { readonly current: T } {
  const ref = useRef(value);
  ref.current = value;
  return ref;
}

/** State that goes back to `initial` whenever one of `keys` changes. */
export function useStateUntil<T>(initial: T, keys: unknown[]): [T, (value: T) => void] {
  const redraw = useRedraw();
  const state = useLatest(useMemo(() => ({ value: initial }), keys));
  const set = (value: T) => {
    state.current.value = value;
    redraw();
  };
  return [state.current.value, set];
}

/** A ref for an element that takes the focus when it appears. */
export function useAutofocus<T extends HTMLElement>() {
  const ref = useRef<T>(null);
  useLayoutEffect(() => ref.current?.focus(), []);
  return ref;
}

/** The latest `value` that was truthy, since one of `keys` last changed. */
export function useLatestTruthy<T>(value: T, keys: unknown[]): T {
  const kept = useMemo(() => ({ value }), keys);
  if (value) kept.value = value;
  return kept.value;
}
