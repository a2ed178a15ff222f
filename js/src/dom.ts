// Small helpers for building the page. Strings become text nodes, never markup.

type Child = Node | string | null | undefined | false;
type Attributes = Record<string, string | number | boolean | null | undefined>;

export function setAttributes(node: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) node.removeAttribute(name);
    else {
      const text = value === true ? "" : String(value);
      if (node.getAttribute(name) !== text) node.setAttribute(name, text);
    }
  }
}

/** An HTML element. Each class gets our prefix, since a widget's CSS is global. */
export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  classes = "",
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const node = document.createElement(tag);
  if (classes) node.className = classes.replace(/\S+/g, "tw-$&");
  setAttributes(node, attributes);
  fill(node, ...children);
  return node;
}

export function s<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Attributes = {},
): SVGElementTagNameMap[K] {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(node, attributes);
  return node;
}

/** Make these the node's children, moving as few as it can, so that focus and clicks survive. */
export function fill(node: Element, ...children: Child[]): void {
  const wanted = children
    .filter((child): child is Node | string => Boolean(child))
    .map((child) => (typeof child === "string" ? document.createTextNode(child) : child));
  const kept = new Set(wanted);
  for (const child of [...node.childNodes]) if (!kept.has(child)) child.remove();
  let next = node.firstChild;
  for (const child of wanted) {
    if (child === next) next = next.nextSibling;
    else node.insertBefore(child, next);
  }
}

export function setText(node: Element, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

export function button(label: string, action: () => void, classes = ""): HTMLButtonElement {
  const node = h("button", `button ${classes}`, { type: "button" }, label);
  node.onclick = action;
  return node;
}

export function select(
  label: string,
  choices: [value: string, text: string][],
  action: (value: string) => void,
): HTMLSelectElement {
  const options = choices.map(([value, text]) => h("option", "", { value }, text));
  const node = h("select", "field", { "aria-label": label }, ...options);
  node.onchange = () => action(node.value);
  return node;
}

/** Keeps one node for each key from one drawing to the next. */
export class Keyed<T> {
  private old = new Map<string, T>();
  private fresh = new Map<string, T>();

  get(key: string, make: () => T): T {
    const node = this.old.get(key) ?? make();
    this.fresh.set(key, node);
    return node;
  }

  /** Forget the nodes that this drawing did not ask for. */
  sweep(): void {
    [this.old, this.fresh] = [this.fresh, new Map()];
  }
}

/** Scroll the page just enough to show all of a node, if it is on the page at all. */
export function bringIntoView(node: Element): void {
  node.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** A button that shows a line drawing, 20 by 20, in place of its label. */
export function icon(label: string, outline: string, action: () => void): HTMLButtonElement {
  const node = button("", action, "icon");
  const picture = s("svg", { viewBox: "0 0 20 20", "aria-hidden": "true" });
  picture.append(s("path", { d: outline }));
  fill(node, picture);
  node.title = node.ariaLabel = label;
  return node;
}
