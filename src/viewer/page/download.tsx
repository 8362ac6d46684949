import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { inPageWords } from "./advice.ts";
import type { Collection } from "./collection.ts";
import { Dialog } from "./dialog.tsx";
import { Icon } from "./icon.tsx";
import { counted } from "./names.ts";
import { Problem } from "./problem.tsx";
import { problemOf, useAnswer } from "./use-answer.ts";

/** In the order shown. A format that is not here comes last, under its own name. */
const ABOUT = new Map([
  ["xlsx", ["Excel", "A workbook to read and filter"]],
  ["docx", ["Word", "A file for each writer, with comments"]],
  ["csv", ["CSV", "One table, for R or Python"]],
  ["html", ["Web page", "This view, to open offline"]],
  ["markdown", ["Markdown", "An outline with quotes"]],
  ["tree", ["Plain text", "The argument as a tree"]],
  ["brat", ["brat", "To annotate, or to train a model"]],
  ["json", ["JSON", "Everything, with offsets"]],
  ["jsonl", ["JSON Lines", "The same, a document a line"]],
  ["aif", ["AIF", "For AIFdb"]],
  ["xaif", ["xAIF", "For OVA and oAMF"]],
  ["argdown", ["Argdown", "An argument map as text"]],
  ["conll", ["CoNLL", "A label for each token"]],
  ["sentences", ["Sentences", "A row for each, with its role"]],
  ["dot", ["DOT", "A diagram for Graphviz"]],
  ["mermaid", ["Mermaid", "A diagram for Markdown"]],
]);

interface DownloadProps {
  collection: Collection;
  ids: string[];
}

export function DownloadButton(props: DownloadProps): VNode {
  const [open, setOpen] = useState(false);
  const what = props.ids.length === 1 ? props.ids[0] : counted(props.ids.length, "document");
  return (
    <>
      <button type="button" disabled={props.ids.length === 0} onClick={() => setOpen(true)}>
        <Icon name="download" />
        <span class="word">Download</span>
      </button>
      {open && (
        <Dialog title={`Download ${what}`} onClose={() => setOpen(false)}>
          <Formats {...props} />
        </Dialog>
      )}
    </>
  );
}

function Formats({ collection, ids }: DownloadProps): VNode {
  const formats = useAnswer(() => collection.formats(), []);
  const [outcome, setOutcome] = useState<{ lines?: string[]; problem?: string }>({});
  const order = [...ABOUT.keys()];
  const rank = ({ name }: { name: string }): number => (ABOUT.has(name) ? order.indexOf(name) : order.length);

  async function save(format: string, extension: string): Promise<void> {
    const name = (ids.length === 1 ? ids[0] : "argmine") + extension;
    setOutcome({ lines: [`Writing ${name}…`] });
    try {
      // Lets that line be drawn before a long write holds the page.
      await new Promise((resolve) => setTimeout(resolve, 30));
      const { file, warnings } = await collection.download(format, ids);
      const href = URL.createObjectURL(file);
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      setOutcome({ lines: [`${name} is with your downloads.`, ...warnings.map(inPageWords)] });
    } catch (error) {
      setOutcome({ problem: inPageWords(problemOf(error)) });
    }
  }

  return (
    <>
      <div class="formats">
        {formats.value
          ?.toSorted((a, b) => rank(a) - rank(b))
          .map((format) => (ids.length > 1 ? { ...format, extension: format.extensionForSeveral } : format))
          .map(({ name, extension }) => (
            <button type="button" key={name} value={name} onClick={() => save(name, extension)}>
              <strong>{ABOUT.get(name)?.[0] ?? name}</strong> <span class="extension">{extension}</span>{" "}
              <small>{ABOUT.get(name)?.[1]}</small>
            </button>
          ))}
      </div>
      <div role="status" class="note">
        {outcome.lines?.map((line) => (
          <p key={line}>{line}</p>
        ))}
      </div>
      <Problem>{formats.problem ?? outcome.problem}</Problem>
    </>
  );
}
