import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Document, Span } from "../../../document/document.ts";
import type { Edit } from "../../../document/edit-schema.ts";
import type { Labels } from "../../../server/api.ts";
import { IconButton } from "../icon.tsx";
import type { Choosing } from "../lighting.ts";
import { labelName, shortened } from "../names.ts";
import { Choice } from "./choice.tsx";
import type { Correct } from "./draft.ts";
import { Links } from "./links.tsx";
import { useSelectedSpan } from "./selection.ts";
import { freeStretches, nudged } from "./stretches.ts";
import { type Chosen, type Subject, subjectOf } from "./subject.ts";

interface EditorProps {
  doc: Document;
  labels: Labels;
  choosing: Choosing;
  correct: Correct;
}

interface PartProps extends EditorProps {
  subject: Subject;
  selected?: Span;
  /** Is called once the selected words have been used. */
  release(): void;
}

/** The controls for the chosen element or component or, while none is, for a new one. `children` are its foot. */
export function Editor({ children, ...props }: EditorProps & { children: ComponentChildren }): VNode {
  const { doc, labels, choosing } = props;
  const subject = subjectOf(doc, labels, choosing);
  const { chosen } = subject;
  const component = choosing.lit?.chosen;
  // An element has no id. Its bounds and type may change while it stays chosen.
  const key = choosing.element ? choosing.turn : component?.id;
  const [selected, release] = useSelectedSpan(doc.text);
  const heading = useRef<HTMLHeadingElement>(null);
  // The focus comes here with a choice, and when the control that had it is gone. Escape takes it back to the text.
  const focus = (): void => heading.current?.focus({ preventScroll: true });
  useLayoutEffect(focus, []);
  useLayoutEffect(() => void (chosen && focus()), [key]);
  useLayoutEffect(() => void (document.activeElement === document.body && focus()), [doc]);
  // Words selected away from the chosen one are meant for a new one, until another is chosen.
  const isNew = !chosen || (selected && (selected.end <= chosen.start || selected.start >= chosen.end));
  useLayoutEffect(() => void (chosen && isNew && release()), [key]);
  return (
    <section class="editor" aria-label="Corrections">
      <div class="fields">
        <h2 ref={heading} tabIndex={-1}>
          {isNew ? `New ${subject.noun}` : chosen.name}
        </h2>
        {isNew ? (
          <Addition {...props} {...{ subject, selected, release }} />
        ) : (
          <>
            <Bounds {...props} {...{ subject, chosen, selected, release }} />
            {component && <Links key={component.id} {...props} chosen={component} />}
          </>
        )}
      </div>
      <div class="foot">{children}</div>
    </section>
  );
}

function Addition({ doc, subject, choosing, correct, selected, release }: PartProps): VNode {
  const free = useMemo(() => freeStretches(doc), [doc]);
  const [type, setType] = useState(subject.firstType);
  const [wanted, setWanted] = useState("");
  const stretches = selected ? [selected] : free;
  const stretch = stretches.find(({ start }) => String(start) === wanted) ?? stretches.at(0);
  const add = ({ start, end }: Span): void => {
    const corrected = correct(subject.add({ start, end }, type));
    if (!corrected) return;
    release();
    choosing.choose(
      corrected.discourse ? { start, end } : corrected.components.find((component) => component.start >= start)?.id,
    );
  };
  return (
    <>
      <p class="note">
        Select words in the text, or pick a sentence here. To change one that is marked, choose it in the text or the
        graph.
      </p>
      {stretch && (
        <div class="row field">
          <Choice label="Type" value={type} options={subject.types(type)} onChoose={setType} />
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
            {`Add ${subject.noun}`}
          </button>
        </div>
      )}
    </>
  );
}

function Bounds({ doc, subject, choosing, correct, chosen, selected, release }: PartProps & { chosen: Chosen }): VNode {
  const change = (edit: Edit, span: Span = chosen): boolean => {
    const isMade = correct(edit) !== undefined;
    if (isMade && choosing.element) choosing.follow(span);
    return isMade;
  };
  const resize = (span: Span): boolean => change(chosen.resize(span), span);
  const nudge = (edge: keyof Span, direction: 1 | -1) => (): unknown =>
    resize(nudged(doc.text, chosen, edge, direction));
  return (
    <div class="row">
      <Choice
        label="Type"
        value={chosen.type}
        options={subject.types(chosen.type)}
        onChoose={(type) => change(chosen.retype(type))}
      />
      {(["start", "end"] as const).map((edge) => (
        <span class="stepper" key={edge}>
          <IconButton icon="left" label={`${labelName(edge)} a word earlier`} onClick={nudge(edge, -1)} />
          {labelName(edge)}
          <IconButton icon="right" label={`${labelName(edge)} a word later`} onClick={nudge(edge, 1)} />
        </span>
      ))}
      {selected && (
        <button type="button" onClick={() => resize(selected) && release()}>
          Fit to the selection
        </button>
      )}
      <button type="button" class="danger last" onClick={() => correct(chosen.remove)}>
        Delete {chosen.shortName}
      </button>
    </div>
  );
}
