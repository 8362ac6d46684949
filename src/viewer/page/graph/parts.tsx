import type { Point } from "@dagrejs/dagre";
import type { VNode } from "preact";
import type { Component, Relation } from "../../../document/document.ts";
import { isAgainst } from "../../../document/labels.ts";
import { quoteOf } from "../../../present/wording.ts";
import { type Choosing, type Lit, lightOn, lightOnLink } from "../lighting.ts";
import type { Look } from "../looks.ts";
import { relationLook, surenessOf, verbOf } from "../names.ts";
import type { Box, Drawing } from "./layout.ts";

interface NodeProps {
  component: Component;
  name: string;
  look: Look;
  relations: Relation[];
  isMain: boolean;
  box?: Box;
  choosing: Choosing;
  onTabbedTo(): void;
}

export function Node({ component, name, look, relations, isMain, box, choosing, onTabbedTo }: NodeProps): VNode {
  const light = lightOn(choosing.lit, component.id);
  const links = relations.filter(({ from }) => from === component.id);
  return (
    <button
      type="button"
      class={`node ${look.classes}${isMain ? " top" : ""}`}
      style={{ ...look.style, ...placed(box) }}
      data-id={component.id}
      data-light={light}
      aria-pressed={light === "chosen"}
      onClick={() => choosing.choose(light === "chosen" ? undefined : component.id)}
      onFocus={({ currentTarget }) => currentTarget.matches(":focus-visible") && onTabbedTo()}
    >
      <span class="node-head">
        <strong>{name}</strong>{" "}
        {isMain && component.type !== "major-claim" && <span class="main">main conclusion</span>}{" "}
        <span class="sureness">{surenessOf(component)}</span>
      </span>{" "}
      <span class="node-quote" dir="auto" title={quoteOf(component)}>
        {quoteOf(component)}
      </span>
      <span class="spoken">
        {links.map((link) => ` It ${verbOf(link)} ${[link.to, surenessOf(link)].filter(Boolean).join(", ")}.`)}
      </span>
    </button>
  );
}

/** A screen reader hears of each relation from its node, so neither label nor arrow is read. */
export function LinkLabel({ relation, centre, lit }: { relation: Relation; centre?: Point; lit?: Lit }): VNode {
  return (
    <span
      class={`link ${relationLook(relation)}${relation.type === "support" && !relation.corrected ? " plain" : ""}`}
      style={placed(centre)}
      data-light={lightOnLink(lit, relation)}
      aria-hidden="true"
    >
      <strong>{verbOf(relation)}</strong> <span class="sureness">{surenessOf(relation)}</span>
    </span>
  );
}

/** Support is a solid line to an arrow's head. Attack is a dashed one to a bar. */
export function Arrows({ drawing, relations, lit }: { drawing: Drawing; relations: Relation[]; lit?: Lit }): VNode {
  return (
    <svg class="arrows" width={drawing.width} height={drawing.height} aria-hidden="true">
      {relations.map((relation, index) => {
        const edge = drawing.edges.get(relation);
        return (
          edge && (
            <g key={index} class={`arrow ${relationLook(relation)}`} data-light={lightOnLink(lit, relation)}>
              <path class="line" d={edge.path} />
              <path
                class="tip"
                d={isAgainst(relation) ? "M-2.5-7h2.5v14h-2.5z" : "M0 0-8-4.5v9z"}
                transform={`translate(${edge.tip.x} ${edge.tip.y}) rotate(${edge.heading})`}
              />
            </g>
          )
        );
      })}
    </svg>
  );
}

function placed(point: Point | undefined): Record<string, string> {
  return point ? { left: `${point.x}px`, top: `${point.y}px` } : {};
}
