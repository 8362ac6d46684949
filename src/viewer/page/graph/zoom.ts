import { select } from "d3-selection";
import { zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { type Box, type Size, scaleToFit } from "./layout.ts";

const MARGIN = 22;
const SMALLEST = 0.05;
/** Below this scale the quotes are hard to read. */
const LEGIBLE = 0.6;

/** Where the page itself scrolls, as on a phone, the wheel and one finger are left to it. A touchpad's pinch holds Ctrl. */
function movesGraph(event: MouseEvent | TouchEvent): boolean {
  const { scrollHeight, clientHeight } = document.documentElement;
  const pageScrolls = scrollHeight > clientHeight + 1;
  if ("touches" in event) return !pageScrolls || event.touches.length > 1;
  return event.type === "wheel" ? !pageScrolls || event.ctrlKey : !event.ctrlKey && event.button === 0;
}

/** Pans and zooms `canvas` within `frame`, by pointer, wheel and pinch, and on request. */
export class Zoom {
  readonly #frame: HTMLElement;
  readonly #behaviour = zoom<HTMLElement, unknown>().scaleExtent([SMALLEST, 3]).clickDistance(4).filter(movesGraph);

  constructor(frame: HTMLElement, canvas: HTMLElement) {
    this.#frame = frame;
    this.#behaviour.on("zoom", ({ transform: { x, y, k } }) => {
      canvas.style.transform = `translate(${x}px, ${y}px) scale(${k})`;
    });
    select(frame).call(this.#behaviour).on("dblclick.zoom", null);
  }

  /** The room that a fitted graph has. */
  get view(): Size {
    const { clientWidth, clientHeight } = this.#frame;
    return { width: Math.max(clientWidth - 2 * MARGIN, 1), height: Math.max(clientHeight - 2 * MARGIN, 1) };
  }

  fit(box: Box, largest = 1.1): void {
    const scale = Math.max(SMALLEST, Math.min(largest, scaleToFit(box, this.view)));
    const centred = zoomIdentity
      .translate(this.#frame.clientWidth / 2, this.#frame.clientHeight / 2)
      .scale(scale)
      .translate(-box.x - box.width / 2, -box.y - box.height / 2);
    this.#behaviour.transform(select(this.#frame), centred);
  }

  /** Moves only if the boxes cannot all be read where they are. */
  reveal(boxes: Box[]): void {
    if (boxes.length === 0) return;
    const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
    const right = Math.max(...boxes.map((box) => box.x + box.width));
    const bottom = Math.max(...boxes.map((box) => box.y + box.height));
    const now = zoomTransform(this.#frame);
    const { clientWidth, clientHeight } = this.#frame;
    const inside =
      now.applyX(x) >= 0 &&
      now.applyY(y) >= 0 &&
      now.applyX(right) <= clientWidth &&
      now.applyY(bottom) <= clientHeight;
    if (!inside || now.k < LEGIBLE) this.fit({ x, y, width: right - x, height: bottom - y }, Math.max(now.k, 0.9));
  }

  scaleBy(factor: number): void {
    this.#behaviour.scaleBy(select(this.#frame), factor);
  }

  /** In pixels of the screen. */
  panBy(x: number, y: number): void {
    const { k } = zoomTransform(this.#frame);
    this.#behaviour.translateBy(select(this.#frame), x / k, y / k);
  }
}
