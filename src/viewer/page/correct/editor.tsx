import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Component, Document, Span } from "../../../document/document.ts";
import type { Labels } from "../../../server/api.ts";
import { IconButton } from "../icon.tsx";
import type { Choosing } from "../lighting.ts";
import { componentNamer, labelName, readsAsEssay, shortened, typeName } from "../names.ts";
import { Choice, optionsOf } from "./choice.tsx";
import type { Correct } from "./draft.ts";
import { Links } from "./links.tsx";
import { useSelectedSpan } from "./selection.ts";
import { freeStretches, nudged } from "./stretches.ts";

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
          {isNew ? "New component" : componentNamer(doc)(chosen)}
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

function typesOf(doc: Document, labels: Labels, present: string): [string, string][] {
  return optionsOf(labels.types, present, (type) => typeName(type, readsAsEssay(doc)));
}

function NewComponent({ doc, labels, choosing, correct, selected, release }: EditorProps & Selected): VNode {
  const free = useMemo(() => freeStretches(doc), [doc]);
  const [type, setType] = useState(labels.types.includes("premise") ? "premise" : labels.types[0]);
  const [wanted, setWanted] = useState("");
  const stretches = selected ? [selected] : free;
  const stretch = stretches.find(({ start }) => String(start) === wanted) ?? stretches.at(0);
  const add = ({ start, end }: Span): void => {
    const corrected = correct({ kind: "add-component", start, end, type });
    if (!corrected) return;
    release();
    choosing.choose(corrected.components.find((component) => component.start >= start)?.id);
  };
  return (
    <>
      <p class="note">
        Select words in the text, or pick a sentence here. To change a component, choose it in the text or the graph.
      </p>
      {stretch && (
        <div class="row field">
          <Choice label="Type" value={type} options={typesOf(doc, labels, type)} onChoose={setType} />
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

function Bounds({
  doc,
  labels,
  correct,
  chosen,
  selected,
  release,
}: EditorProps & Selected & { chosen: Component }): VNode {
  const { id, type } = chosen;
  const nudge = (edge: keyof Span, direction: 1 | -1) => (): unknown =>
    correct({ kind: "resize-component", id, ...nudged(doc.text, chosen, edge, direction) });
  return (
    <div class="row">
      <Choice
        label="Type"
        value={type}
        options={typesOf(doc, labels, type)}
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
        <button type="button" onClick={() => correct({ kind: "resize-component", id, ...selected }) && release()}>
          Fit to the selection
        </button>
      )}
      <button type="button" class="danger last" onClick={() => correct({ kind: "delete-component", id })}>
        Delete {id}
      </button>
    </div>
  );
}
