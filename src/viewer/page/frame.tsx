import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "./icon.tsx";

interface FrameProps {
  title: string;
  kind: "listing" | "reader" | "sheets" | "comparing";
  navigation?: ComponentChildren;
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** The bar and the main part of every view. A new view starts at its top, with the focus there. */
export function Frame({ title, kind, navigation, actions, children }: FrameProps): VNode {
  const main = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    document.title = `${title} · argmine`;
  }, [title]);
  useLayoutEffect(() => {
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, []);
  return (
    <>
      <header class="bar">
        <span class="wordmark">
          <Icon name="argmine" />
          <span class="word">argmine</span>
        </span>
        {navigation}
        <div class="row actions">{actions}</div>
      </header>
      <main class={kind} ref={main} tabIndex={-1}>
        {children}
      </main>
    </>
  );
}

export function PrintButton(): VNode {
  return (
    <button type="button" onClick={() => print()}>
      <Icon name="print" />
      <span class="word">Print</span>
    </button>
  );
}
