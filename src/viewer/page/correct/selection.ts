import { useEffect, useState } from "preact/hooks";
import type { Span } from "../../../document/document.ts";
import { snapped } from "./stretches.ts";

/** The whole words that were last selected. They outlast a click elsewhere, such as on the button that uses them. */
export function useSelectedSpan(text: string): [Span | undefined, () => void] {
  const [span, setSpan] = useState<Span>();
  useEffect(() => {
    const follow = (): void => {
      const selection = getSelection();
      const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
      const blocks = [...document.querySelectorAll<HTMLElement>("[data-start]")];
      const touched = blocks.filter((block) => range?.intersectsNode(block));
      if (!range || touched.length === 0) return;
      const start = offsetIn(touched[0], range.startContainer, range.startOffset);
      const end = offsetIn(touched[touched.length - 1], range.endContainer, range.endOffset);
      setSpan(snapped(text, { start, end }));
    };
    document.addEventListener("selectionchange", follow);
    return () => document.removeEventListener("selectionchange", follow);
  }, [text]);
  const clear = (): void => {
    getSelection()?.removeAllRanges();
    setSpan(undefined);
  };
  return [span, clear];
}

/** A block holds the document's own characters and no others, so counting them gives the offset. */
function offsetIn(block: HTMLElement, node: Node, offset: number): number {
  const before = new Range();
  before.selectNodeContents(block);
  const place = before.comparePoint(node, offset);
  if (place === 0) before.setEnd(node, offset);
  return Number(block.dataset.start) + (place < 0 ? 0 : before.toString().length);
}
