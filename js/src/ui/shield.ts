// Keeps the keys that are pressed in a widget away from the notebook around it.

/** Can this node still take a key? */
export function isUsable(root: HTMLElement, node: Element): boolean {
  const takesFocus = node.matches("[tabindex], a[href], summary, :enabled");
  return root.contains(node) && takesFocus && !node.closest("[hidden]");
}

export function shield(root: HTMLElement): void {
  let focused: Element | null = null;
  root.addEventListener("focusin", (event) => {
    focused = event.target as Element;
    // Lumino tries its shortcuts on the focused node before it looks at any parent.
    focused.setAttribute("data-lm-suppress-shortcuts", "true");
  });
  root.addEventListener("focusout", () =>
    queueMicrotask(() => {
      if (focused && isUsable(root, focused) && !root.matches(":focus-within")) focused = null;
    }),
  );
  // A button that has gone, or is disabled, would leave the next keys to the notebook.
  new MutationObserver(() => {
    if (focused && !isUsable(root, focused)) root.focus({ preventScroll: true });
  }).observe(root, {
    subtree: true,
    childList: true,
    attributeFilter: ["disabled", "hidden", "tabindex"],
  });
}
