import type { RefObject, VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type * as api from "../../../server/api.ts";
import { inPageWords } from "../advice.ts";
import { counted } from "../names.ts";
import { Problem } from "../problem.tsx";
import { linkTo } from "../route.ts";
import { problemOf } from "../use-answer.ts";
import { chosenFiles, droppedFiles, type Upload } from "./files.ts";
import { ask } from "./server.ts";

interface IntakeProps {
  models: api.Models;
  /** For a button elsewhere that offers to choose files. */
  fileInput: RefObject<HTMLInputElement | null>;
  onImport(job: api.Import): void;
}

/** Where text is pasted, and files are chosen or dropped. */
export function Intake({ models, fileInput, onImport }: IntakeProps): VNode {
  const [chosen, setChosen] = useState("");
  const model =
    models.models.find(({ name }) => name === chosen)?.name ?? (models.byGenre ? undefined : models.default);
  const [text, setText] = useState("");
  const [title, setTitle] = useState("");
  const [wholeText, setWholeText] = useState(false);
  const [textColumn, setTextColumn] = useState("");
  const folderInput = useRef<HTMLInputElement>(null);
  const [state, setState] = useState<{ doing?: string; problem?: string; retry?(): void }>({});

  async function attempt(doing: string, work: () => Promise<void>, retry?: () => void): Promise<void> {
    setState({ doing });
    setState(
      await work().then(
        () => ({}),
        (error) => ({ problem: inPageWords(problemOf(error)), retry }),
      ),
    );
  }

  const paste = (): Promise<void> =>
    attempt("Mining…", async () => {
      if (text.trim() === "") throw new Error("There is no text yet. Paste some, or choose files");
      const request: api.PasteRequest = { text, model, title: title.trim() || undefined };
      const answer = await ask<api.Entry | api.Import>("POST", "documents", request);
      if ("document" in answer) location.hash = linkTo(answer.document.id);
      else {
        // It was the text of an export.
        setText("");
        onImport(answer);
      }
    });

  async function send(uploads: Upload[]): Promise<void> {
    const form = new FormData();
    if (model !== undefined) form.append("model", model);
    form.append("wholeText", String(wholeText));
    if (textColumn.trim() !== "") form.append("textColumn", textColumn.trim());
    form.append("expected", uploads.map(({ path }) => path).join("\n"));
    for (const { file, path } of uploads) form.append("file", file, path);
    // Closing the tab would cut the upload, so the browser asks first.
    const hold = (event: Event): void => event.preventDefault();
    addEventListener("beforeunload", hold);
    onImport(await ask<api.Import>("POST", "imports", form).finally(() => removeEventListener("beforeunload", hold)));
  }

  function upload(uploads: Upload[]): void {
    if (uploads.length === 0) setState({ problem: "That folder holds no files. Choose another." });
    else
      attempt(
        `Sending ${counted(uploads.length, "file")}…`,
        () => send(uploads),
        () => upload(uploads),
      );
  }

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
        <span class="note grow" role="status">
          {state.doing ?? (model && `The ${model} model will mine it.`)}
        </span>
        <Chooser label="Choose files" input={fileInput} onFiles={upload} />
        <Chooser label="Choose a folder" input={folderInput} folder onFiles={upload} />
        <button type="button" class="primary" onClick={() => !state.doing && paste()}>
          Find the argument
        </button>
      </div>
      <details>
        <summary>Options</summary>
        <div class="row">
          <label class="row">
            Model
            <select value={model ?? ""} onChange={({ currentTarget }) => setChosen(currentTarget.value)}>
              {models.byGenre && <option value="">that of each text’s genre</option>}
              {models.models.map(({ name, summary }) => (
                <option key={name} title={summary}>
                  {name}
                </option>
              ))}
            </select>
          </label>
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
      {state.retry && (
        <div class="row">
          <button type="button" onClick={state.retry}>
            Send the files again
          </button>
        </div>
      )}
    </section>
  );
}

interface ChooserProps {
  label: string;
  input: RefObject<HTMLInputElement | null>;
  folder?: true;
  onFiles(files: Upload[]): void;
}

function Chooser({ label, input, folder, onFiles }: ChooserProps): VNode {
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
