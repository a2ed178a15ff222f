// Finds and presses a page's controls, and keeps what Python says. `controls.py` drives it.

window.probe ??= (() => {
  const CONTROLS = "button, select, input, textarea, summary";
  const OURS = ".tw-page, .tw-root";
  const PASSED_OVER = [
    ":disabled",
    "[inert] *",
    "[open] > summary",
    ".tw-turns button", // the track's squares lead to the same places, from anywhere
    ".tw-home-tools *", // the home has the same controls
    ".tw-tile:not([data-game=goose])", // one stands for them all
  ];
  const BUSY = "[data-waiting], [data-automatic], .tw-loading:not([hidden])";

  let isLeaving = false;
  navigation.addEventListener("navigate", ({ destination, downloadRequest }) => {
    isLeaving ||= !destination.sameDocument && downloadRequest === null;
  });

  /** Such as "2 experiment: Undo". A Yes or a No has its question too. */
  function nameOf(node) {
    if (node.matches(".tw-language")) return "Language";
    if (node.dataset.step) return `Section ${node.dataset.step}`;
    if (node.matches(".tw-roster tbody *")) return node.firstChild.textContent;
    const label = node.ariaLabel || node.name || node.labels?.[0]?.textContent;
    const words = node.dataset.game ?? node.dataset.move ?? (label || node.textContent);
    const asked = ["Yes", "No"].includes(words) && node.parentNode.firstChild.textContent;
    const question = asked && asked.replace(/^Does .+ give up/, "Give up"); // whoever is to move
    const blocks = [...document.querySelectorAll("[data-kind]:not(dialog *)")];
    const block = node.closest("[data-kind]");
    const place = block && `${blocks.indexOf(block)} ${block.dataset.kind}`;
    return [place, question, words].filter(Boolean).join(": ");
  }

  function controls() {
    const isOffered = (node) =>
      node.closest(OURS) &&
      !node.matches([...PASSED_OVER, ...probe.passedOver].join()) &&
      node.checkVisibility({ visibilityProperty: true });
    const nodes = [...document.querySelectorAll(CONTROLS)].filter(isOffered);
    return new Map(nodes.map((node) => [nameOf(node), node]));
  }

  function change(node, value) {
    node.value = value;
    for (const type of ["input", "change"]) node.dispatchEvent(new Event(type, { bubbles: true }));
  }

  return {
    /** Python's messages, as JSON. */
    heard: [],
    /** Selectors of controls that another tour presses. */
    passedOver: [],
    /** It is false on a page that a press has led to, or that has hung up since its room ended. */
    isOnTour: false,

    begin() {
      this.isOnTour = true;
      return this.offered();
    },

    /** The controls on offer, what Python has said since the last report, and the page's text. */
    report() {
      const offered = this.offered();
      const roots = [...document.querySelectorAll(".tw-root")];
      const shown = () => roots.map((root) => root.innerText).join("\n");
      return offered && [offered, this.heard.splice(0).join("\n"), shown()];
    },

    /** The names of the controls on offer, or null while the page is busy. */
    offered() {
      const isOurs = document.body?.matches(".tw-page");
      const isLoading =
        document.readyState !== "complete" ||
        (isOurs && !document.querySelector(".tw-root")) ||
        document.querySelector(".tw-block:not(:has([data-revision]))");
      if (isLeaving || isLoading) return null;
      if (!this.isOnTour) return [];
      return document.querySelector(BUSY) ? null : [...controls().keys()];
    },

    /** Press a control, or change it. Returns null if it has gone, and else the value it had. */
    press(name) {
      const node = controls().get(name);
      if (!node) return null;
      const { type, value, checked, options, selectedIndex } = node;
      node.focus();
      if (node.matches("button, summary, [type=checkbox]")) node.click();
      else change(node, options ? options[(selectedIndex + 1) % options.length].value : "1");
      if (node.matches("button, summary")) return {};
      return { value: type === "checkbox" ? checked : value };
    },

    /** Do as Enter does in a box. */
    submit(name) {
      const node = controls().get(name);
      if (node?.matches("input:not([type=checkbox]), textarea")) node.form?.requestSubmit();
    },

    /** Give a field its value back, if it is still there. */
    restore(name, value) {
      const node = controls().get(name);
      if (!node) return;
      if (node.type !== "checkbox") change(node, value);
      else if (node.checked !== value) node.click();
    },
  };
})();

if (window.jupyterapp) {
  probe.passedOver = [];
  const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
  probe.hear ??= (_, { content }) => probe.heard.push(JSON.stringify(content.data?.content ?? ""));
  kernel.iopubMessage.connect(probe.hear);
} else {
  window.WebSocket = class extends WebSocket {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => probe.heard.push(data));
    }
    close() {
      probe.isOnTour = false;
      super.close();
    }
  };
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      this.addEventListener("message", ({ data }) => probe.heard.push(JSON.stringify(data)));
    }
  };
}
