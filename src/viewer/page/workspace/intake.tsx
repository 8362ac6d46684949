import type { ComponentChildren, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type * as api from "../../../server/api.ts";
import { genreOf } from "../../../text/genre.ts";
import { counted } from "../names.ts";
import { Problem } from "../problem.tsx";
import { linkTo } from "../route.ts";
import { problemOf } from "../use-answer.ts";
import { chosenFiles, droppedFiles, type Upload } from "./files.ts";
import { ask } from "./server.ts";

interface IntakeProps {
  models: api.Models["models"];
  model: string;
  onModel(name: string): void;
  onImport(job: api.Import): void;
}

/** Where text is pasted, and files are chosen or dropped. */
export function Intake({ models, model, onModel, onImport }: IntakeProps): VNode {
  const [text, setText] = useState("");
  const [title, setTitle] = useState("");
  const [wholeText, setWholeText] = useState(false);
  const [textColumn, setTextColumn] = useState("");
  const [state, setState] = useState<{ doing?: string; problem?: string }>({});

  async function attempt(doing: string, work: () => Promise<void>): Promise<void> {
    setState({ doing });
    setState(
      await work().then(
        () => ({}),
        (error) => ({ problem: problemOf(error) }),
      ),
    );
  }

  const paste = (): Promise<void> =>
    attempt("Mining…", async () => {
      if (text.trim() === "") throw new Error("There is no text yet. Paste some, or choose files");
      const request: api.PasteRequest = { text, model, title: title.trim() || undefined };
      const entry = await ask<api.Entry>("POST", "documents", request);
      location.hash = linkTo(entry.document.id);
    });

  const upload = (uploads: Upload[]): Promise<void> =>
    attempt(`Sending ${counted(uploads.length, "file")}…`, async () => {
      if (uploads.length === 0) throw new Error("That folder holds no files. Choose another");
      const form = new FormData();
      form.append("model", model);
      form.append("wholeText", String(wholeText));
      if (textColumn.trim() !== "") form.append("textColumn", textColumn.trim());
      for (const { file, path } of uploads) form.append("file", file, path);
      onImport(await ask<api.Import>("POST", "imports", form));
    });

  const isOver = useDrop((data) => droppedFiles(data).then(upload, (error) => setState({ problem: problemOf(error) })));

  return (
    <section class={isOver ? "intake over" : "intake"} aria-label="Add documents">
      <textarea
        aria-label="Text to mine"
        placeholder="Paste an abstract or an essay, or drop files or a folder here: database exports, spreadsheets, PDF, Word or plain text."
        rows={4}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
        onKeyDown={({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && !state.doing && paste()}
      />
      {text !== "" && (
        <input
          type="text"
          aria-label="Title"
          placeholder="A title, if you like"
          value={title}
          onInput={({ currentTarget }) => setTitle(currentTarget.value)}
        />
      )}
      <div class="row">
        <label class="row">
          Model
          <select value={model} onChange={({ currentTarget }) => onModel(currentTarget.value)}>
            {models.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </label>
        <span class="note grow" role="status">
          {state.doing ?? adviceOn(text, models, model)}
        </span>
        <Chooser label="Choose files" onFiles={upload} />
        <Chooser label="Choose a folder" folder onFiles={upload} />
        <button type="button" class="primary" onClick={() => !state.doing && paste()}>
          Find the argument
        </button>
      </div>
      <details>
        <summary>Options for files</summary>
        <div class="row">
          <label class="row">
            <input type="checkbox" checked={wholeText} onChange={() => setWholeText(!wholeText)} />
            Mine a paper’s whole text, not only its abstract
          </label>
          <label class="row">
            A table’s column of text
            <input
              type="text"
              placeholder="found by itself"
              value={textColumn}
              onInput={({ currentTarget }) => setTextColumn(currentTarget.value)}
            />
          </label>
        </div>
      </details>
      <Problem>{state.problem}</Problem>
    </section>
  );
}

/** What the model is for, unless the text plainly suits another. */
function adviceOn(text: string, models: IntakeProps["models"], name: string): ComponentChildren {
  const model = models.find((offered) => offered.name === name);
  const genre = genreOf(text);
  const suits = ({ essays }: { essays: boolean }): boolean => essays === (genre === "essay");
  const better = genre && model && !suits(model) && models.find(suits);
  return better ? (
    <strong class="misfit">{`This reads like an ${genre}, so choose “${better.name}”.`}</strong>
  ) : (
    model?.summary
  );
}

function Chooser({ label, folder, onFiles }: { label: string; folder?: true; onFiles(files: Upload[]): void }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const take = (element: HTMLInputElement): void => {
    onFiles(chosenFiles(element.files));
    // So that the same file can be chosen again.
    element.value = "";
  };
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {label}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        {...{ webkitdirectory: folder }}
        onChange={(event) => take(event.currentTarget)}
      />
    </>
  );
}

/** Takes files that are dropped anywhere on the page. It tells whether some are being held over it. */
function useDrop(onDrop: (data: DataTransfer) => void): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("dragover", ({ dataTransfer }) => setOver(dataTransfer?.types.includes("Files") ?? false), {
      signal,
    });
    addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || setOver(false), { signal });
    const drop = ({ dataTransfer }: DragEvent): void => {
      setOver(false);
      if (dataTransfer?.types.includes("Files")) onDrop(dataTransfer);
    };
    addEventListener("drop", drop, { signal });
    return () => listening.abort();
  });
  return isOver;
}
