import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Document } from "../../../document/document.ts";
import { outlineOf } from "../../../present/outline.ts";
import { IconButton } from "../icon.tsx";
import type { Choosing } from "../lighting.ts";
import { componentLooker } from "../looks.ts";
import { componentNamer } from "../names.ts";
import { drawable, islandsOf } from "./islands.ts";
import { Key } from "./key.tsx";
import { type Drawing, drawGraph, type Measure, type Shape } from "./layout.ts";
import { Arrows, LinkLabel, Node } from "./parts.tsx";
import { Zoom } from "./zoom.ts";

const STEP = { zoom: 1.3, pan: 60 };

/** The nodes are rendered first and measured, then laid out and placed, all before the browser paints. */
export function GraphView({ doc, choosing }: { doc: Document; choosing: Choosing }): VNode {
  const { lit } = choosing;
  const all = useMemo(() => islandsOf(doc), [doc]);
  const main = useMemo(() => outlineOf(doc).main, [doc]);
  const islands = drawable(all, lit?.chosen.id);
  const components = islands.flatMap((island) => island.components);
  const relations = islands.flatMap((island) => island.relations);
  const [nameOf, lookOf] = useMemo(() => [componentNamer(doc), componentLooker(doc)] as const, [doc]);
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLDivElement>(null);
  const [zoom, setZoom] = useState<Zoom>();
  const [frameSize, setFrameSize] = useState("");
  const [drawing, setDrawing] = useState<Drawing>();

  useLayoutEffect(() => {
    if (!frame.current || !canvas.current) return undefined;
    setZoom(new Zoom(frame.current, canvas.current));
    const observer = new ResizeObserver(([{ contentRect }]) =>
      setFrameSize(`${contentRect.width} ${contentRect.height}`),
    );
    observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const area = canvas.current;
    if (!area || !zoom || !frameSize || components.length === 0) return;
    const items = [...components.map(({ id }) => id), ...relations];
    const measureIn = (shape: Shape): Measure => {
      area.dataset.shape = shape;
      const elements = area.querySelectorAll<HTMLElement>(".node, .link");
      return (item) => {
        const { offsetWidth, offsetHeight } = elements[items.indexOf(item)];
        return { width: offsetWidth, height: offsetHeight };
      };
    };
    const drawn = drawGraph(islands, measureIn, zoom.view);
    area.dataset.shape = drawn.shape;
    setDrawing(drawn);
    zoom.fit({ x: 0, y: 0, ...drawn });
  }, [zoom, frameSize, islands[0]]);

  const reveal = (ids: string[]): void => zoom?.reveal(ids.flatMap((id) => drawing?.nodes.get(id) ?? []));
  useLayoutEffect(() => reveal(lit?.steps.map(({ component }) => component.id) ?? []), [lit, drawing]);

  const fit = (): void => drawing && zoom?.fit({ x: 0, y: 0, ...drawing });
  const zoomIn = (): void => zoom?.scaleBy(STEP.zoom);
  const zoomOut = (): void => zoom?.scaleBy(1 / STEP.zoom);
  const keys = new Map<string, () => void>([
    ["+", zoomIn],
    ["=", zoomIn],
    ["-", zoomOut],
    ["0", fit],
    ["ArrowLeft", () => zoom?.panBy(STEP.pan, 0)],
    ["ArrowRight", () => zoom?.panBy(-STEP.pan, 0)],
    ["ArrowUp", () => zoom?.panBy(0, STEP.pan)],
    ["ArrowDown", () => zoom?.panBy(0, -STEP.pan)],
  ]);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey || !keys.has(event.key)) return;
    event.preventDefault();
    keys.get(event.key)?.();
  };

  return (
    <section class="graph" aria-label="Graph" onKeyDown={onKeyDown}>
      <div class="frame" ref={frame}>
        <div class="canvas" ref={canvas}>
          {drawing && <Arrows {...{ drawing, relations, lit }} />}
          {components.map((component) => (
            <Node
              key={component.id}
              {...{ component, relations, choosing }}
              name={nameOf(component)}
              look={lookOf(component)}
              isMain={component === main}
              box={drawing?.nodes.get(component.id)}
              onTabbedTo={() => reveal([component.id])}
            />
          ))}
          {relations.map((relation, index) => (
            <LinkLabel key={index} {...{ relation, lit }} centre={drawing?.edges.get(relation)?.label} />
          ))}
        </div>
      </div>
      {all.length === 0 && <p class="graph-note">No components, so no graph.</p>}
      {islands.length < all.length && (
        <p class="graph-note">
          {islands.length === 0
            ? "This argument is too large to draw. Choose a component in the text to see its path below."
            : `One of ${all.length} arguments is drawn. Choose a component in the text to see its own.`}
        </p>
      )}
      {islands.length > 0 && (
        <div class="row legend">
          <Key />
          <IconButton icon="minus" label="Zoom out" onClick={zoomOut} />
          <IconButton icon="plus" label="Zoom in" onClick={zoomIn} />
          <IconButton icon="fit" label="Fit the whole graph" onClick={fit} />
        </div>
      )}
    </section>
  );
}
