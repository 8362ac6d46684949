import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Component, Document, Span } from "../../../document/document.ts";
import type { Labels } from "../../../server/api.ts";
import { IconButton } from "../icon.tsx";
import type { Choosing } from "../lighting.ts";
import { componentName, labelName, shortened } from "../names.ts";
import { useSelectedSpan } from "../text/selection.ts";
import { Choice, optionsOf } from "./choice.tsx";
import { Links } from "./links.tsx";
import { freeStretches, nudged } from "./stretches.ts";
import type { Correct } from "./use-entry.ts";

interface EditorProps {
  doc: Document;
  labels: Labels;
  choosing: Choosing;
  correct: Correct;
}

interface Selected {
  selected?: Span;
  /** Is called once the selected words have been used. */
  release(): void;
}

/** The controls for the chosen component or, while none is, for a new one. `children` are its foot. */
export function Editor({ children, ...props }: EditorProps & { children: ComponentChildren }): VNode {
  const { doc, choosing } = props;
  const chosen = choosing.lit?.chosen;
  const [selected, release] = useSelectedSpan(doc.text);
  const heading = useRef<HTMLHeadingElement>(null);
  // The focus comes here with a choice, and when the control that had it is gone. Escape takes it back to the text.
  const focus = (): void => heading.current?.focus({ preventScroll: true });
  useLayoutEffect(focus, []);
  useLayoutEffect(() => void (chosen && focus()), [chosen?.id]);
  useLayoutEffect(() => void (document.activeElement === document.body && focus()), [doc]);
  // Words selected away from the chosen component are meant for a new one, until another is chosen.
  const isNew = !chosen || (selected && (selected.end <= chosen.start || selected.start >= chosen.end));
  useLayoutEffect(() => void (chosen && isNew && release()), [chosen?.id]);
  return (
    <section class="editor" aria-label="Corrections">
      <div class="fields">
        <h2 ref={heading} tabIndex={-1}>
          {isNew ? "New component" : componentName(chosen)}
        </h2>
        {isNew ? (
          <NewComponent {...props} {...{ selected, release }} />
        ) : (
          <>
            <Bounds {...props} {...{ chosen, selected, release }} />
            <Links key={chosen.id} {...props} chosen={chosen} />
          </>
        )}
      </div>
      <div class="foot">{children}</div>
    </section>
  );
}

function NewComponent({ doc, labels, choosing, correct, selected, release }: EditorProps & Selected): VNode {
  const free = useMemo(() => freeStretches(doc), [doc]);
  const [type, setType] = useState(labels.types.includes("premise") ? "premise" : labels.types[0]);
  const [wanted, setWanted] = useState("");
  const stretches = selected ? [selected] : free;
  const stretch = stretches.find(({ start }) => String(start) === wanted) ?? stretches.at(0);
  const add = async ({ start, end }: Span): Promise<void> => {
    const saved = await correct({ kind: "add-component", start, end, type });
    if (!saved) return;
    release();
    choosing.choose(saved.components.find((component) => component.start >= start)?.id);
  };
  return (
    <>
      <p class="note">
        Select words in the text, or pick a sentence here. To change a component, choose it in the text or the graph.
      </p>
      {stretch && (
        <div class="row field">
          <Choice label="Type" value={type} options={optionsOf(labels.types, type, labelName)} onChoose={setType} />
          <Choice
            label="Words"
            value={String(stretch.start)}
            options={stretches.map(({ start, end }) => [
              String(start),
              `“${shortened(doc.text.slice(start, end).trim())}”`,
            ])}
            onChoose={setWanted}
          />
          <button type="button" class="primary" onClick={() => add(stretch)}>
            Add component
          </button>
        </div>
      )}
    </>
  );
}

function Bounds({ labels, correct, chosen, selected, release }: EditorProps & Selected & { chosen: Component }): VNode {
  const { id, type } = chosen;
  const nudge = (edge: keyof Span, direction: 1 | -1) => (): unknown =>
    correct(({ text, components }) => {
      const present = components.find((component) => component.id === id) ?? chosen;
      return { kind: "resize-component", id, ...nudged(text, present, edge, direction) };
    });
  return (
    <div class="row">
      <Choice
        label="Type"
        value={type}
        options={optionsOf(labels.types, type, labelName)}
        onChoose={(type) => correct({ kind: "retype-component", id, type })}
      />
      {(["start", "end"] as const).map((edge) => (
        <span class="stepper" key={edge}>
          <IconButton icon="left" label={`${labelName(edge)} a word earlier`} onClick={nudge(edge, -1)} />
          {labelName(edge)}
          <IconButton icon="right" label={`${labelName(edge)} a word later`} onClick={nudge(edge, 1)} />
        </span>
      ))}
      {selected && (
        <button type="button" onClick={() => correct({ kind: "resize-component", id, ...selected }).then(release)}>
          Fit to the selection
        </button>
      )}
      <button type="button" class="danger last" onClick={() => correct({ kind: "delete-component", id })}>
        Delete {id}
      </button>
    </div>
  );
}
