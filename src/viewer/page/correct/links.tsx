import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Component, Document } from "../../../document/document.ts";
import type { Labels } from "../../../server/api.ts";
import { IconButton } from "../icon.tsx";
import { componentNamer, shortened, verbOf } from "../names.ts";
import { Choice, optionsOf } from "./choice.tsx";
import type { Correct } from "./draft.ts";

interface LinksProps {
  doc: Document;
  labels: Labels;
  chosen: Component;
  correct: Correct;
}

/** The relations from and to the chosen component, each as a sentence, and a last line that adds one. */
export function Links({ doc, labels, chosen, correct }: LinksProps): VNode {
  const [type, setType] = useState(labels.relations.includes("support") ? "support" : labels.relations[0]);
  const [wanted, setWanted] = useState("");
  const outgoing = doc.relations.filter(({ from }) => from === chosen.id);
  const incoming = doc.relations.filter(({ to }) => to === chosen.id);
  const linked = new Set([chosen.id, ...outgoing.map(({ to }) => to), ...incoming.map(({ from }) => from)]);
  const targets = doc.components.filter(({ id }) => !linked.has(id));
  const target = targets.find(({ id }) => id === wanted) ?? targets.at(0);
  const nameOf = componentNamer(doc);
  const described = (component: Component): string => `${nameOf(component)}: “${shortened(component.text, 60)}”`;
  const names = new Map(doc.components.map((component) => [component.id, described(component)]));
  const end = (id: string): VNode =>
    id === chosen.id ? <span class="subject">{id}</span> : <span class="object">{names.get(id)}</span>;
  const verbs = (present: string) => optionsOf(labels.relations, present, (type) => verbOf({ type }));
  return (
    <>
      {[...outgoing, ...incoming].map(({ from, to, type }) => (
        <div class="row field" key={JSON.stringify([from, to])}>
          {end(from)}
          <Choice
            label={`Relation from ${from} to ${to}`}
            value={type}
            options={verbs(type)}
            onChoose={(type) => correct({ kind: "retype-relation", from, to, type })}
          />
          {end(to)}
          <IconButton
            icon="reverse"
            label={`Reverse the relation from ${from} to ${to}`}
            onClick={() => correct({ kind: "reverse-relation", from, to })}
          />
          <IconButton
            icon="close"
            label={`Delete the relation from ${from} to ${to}`}
            onClick={() => correct({ kind: "delete-relation", from, to })}
          />
        </div>
      ))}
      {target && type && (
        <div class="row field fresh">
          <span class="subject">{chosen.id}</span>
          <Choice label="Type of the new relation" value={type} options={verbs(type)} onChoose={setType} />
          <Choice
            label="Target of the new relation"
            value={target.id}
            options={targets.map((component) => [component.id, described(component)])}
            onChoose={setWanted}
          />
          <button type="button" onClick={() => correct({ kind: "add-relation", from: chosen.id, to: target.id, type })}>
            Add relation
          </button>
        </div>
      )}
    </>
  );
}
