// What makes a component a widget: anywidget's entry point, and the element around it all.

import { type ComponentProps, type FunctionComponent, type RefObject, render } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Model } from "../transport/model";
import { classes, flag } from "./controls";
import { followLanguage, speechOf } from "./language";
import { shield } from "./shield";
import { speak } from "./words";

/** The default export of an anywidget module. The view is made afresh when its language changes. */
export function widget(View: FunctionComponent<{ model: Model }>) {
  return {
    render({ model, el }: { model: Model; el: HTMLElement }): () => void {
      const show = () => {
        const hadFocus = el.contains(document.activeElement);
        speak(speechOf(model));
        el.lang = speechOf(model).code ?? "en";
        render(<View key={el.lang} model={model} />, el);
        if (hadFocus) el.querySelector<HTMLElement>(".tw-root")?.focus();
      };
      el.classList.add("tw-host");
      model.on("change:_speech", show);
      show();
      const stopFollowing = followLanguage(model);
      return () => {
        model.off("change:_speech", show);
        stopFollowing();
        render(null, el);
      };
    },
  };
}

type RootProps = Omit<ComponentProps<"div">, "ref"> & {
  ref?: RefObject<HTMLDivElement | null>;
  class?: string;
  revision: number;
  waiting?: boolean;
};

/** A widget's outermost element. It keeps keys from the notebook, and says what it shows. */
export function Root({ ref, class: name, revision, waiting, ...rest }: RootProps) {
  const own = useRef<HTMLDivElement>(null);
  const root = ref ?? own;
  useLayoutEffect(() => shield(root.current as HTMLElement), []);
  return (
    <div
      ref={root}
      class={classes("tw-root", name)}
      tabIndex={-1}
      data-revision={revision}
      data-waiting={flag(waiting)}
      {...rest}
    />
  );
}
