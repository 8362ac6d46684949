import { render, type VNode } from "preact";
import { ignoreRepeatedPresses } from "./repeated-presses.ts";

/** The graph is laid out by the size of its words, so the fonts come first. A browser may refuse them. */
export async function show(page: VNode): Promise<void> {
  await Promise.allSettled(Array.from(document.fonts, (font) => font.load()));
  ignoreRepeatedPresses();
  render(page, document.body.appendChild(document.createElement("div")));
}
