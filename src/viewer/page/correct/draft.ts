import type { Document } from "../../../document/document.ts";
import type { Edit } from "../../../document/edit-schema.ts";
import { applyEdit } from "../../../document/edits.ts";
import type { Entry } from "../../../server/api.ts";
import { problemOf } from "../use-answer.ts";
import { ask, pathOf, Refused } from "../workspace/server.ts";

/** Gives the corrected document, unless the edit cannot be made. */
export type Correct = (edit: Edit) => Document | undefined;

const CHANGED = "This document was changed in another tab. You now see that change too.";

/**
 * A document of the workspace, with the edits that are not saved yet. An edit shows at once. Edits go to the server one
 * at a time, each with the revision that it follows, and stay here until they are saved or discarded.
 */
export class Draft {
  /** As the server has it. */
  entry?: Entry;
  /** As the person sees it. */
  document?: Document;
  unsaved: Edit[] = [];
  /** Why the unsaved edits are waiting for the person. */
  failure?: string;
  /** Why the last step was not made at all. */
  problem?: string;
  /** What became of the last step. */
  news?: string;
  readonly #path: string;
  readonly #onChange: () => void;
  #last = Promise.resolve();
  #failures = 0;

  constructor(id: string, onChange: () => void) {
    this.#path = pathOf(id);
    this.#onChange = onChange;
  }

  /** Takes up what another tab has done. A document that is shown stays if the server does not answer. */
  refresh(): void {
    this.#inTurn(async () => {
      const entry = await ask<Entry>("GET", this.#path).catch((error) => this.entry ?? Promise.reject(error));
      // Unsaved edits must meet the other tab's as a conflict, so that the person is told.
      if (this.unsaved.length === 0 && entry.revision !== this.entry?.revision) this.replace(entry);
    });
  }

  /** Starts afresh from a document that has been mined again. */
  replace(entry: Entry): void {
    this.entry = entry;
    this.unsaved = [];
    this.problem = this.news = undefined;
    this.#redraw();
  }

  correct(edit: Edit): Document | undefined {
    this.problem = undefined;
    try {
      this.document &&= applyEdit(this.document, edit);
    } catch (error) {
      this.problem = problemOf(error);
      this.#onChange();
      return undefined;
    }
    this.unsaved.push(edit);
    this.save();
    return this.document;
  }

  save(): void {
    const failures = this.#failures;
    this.#inTurn(async () => {
      // After a failure, only what the person does once they have seen it may try again.
      while (failures === this.#failures && this.entry && this.unsaved.length > 0) {
        const [edit] = this.unsaved;
        try {
          this.entry = await ask("POST", `${this.#path}/edits`, { revision: this.entry.revision, edit });
        } catch (error) {
          if (!(await this.#wasSaved(edit, error))) {
            this.#failures++;
            return this.#redraw();
          }
        }
        this.unsaved = this.unsaved.filter((other) => other !== edit);
        this.failure = undefined;
        this.news = "Saved.";
        this.#redraw();
      }
    });
    this.#onChange();
  }

  discard(): void {
    if (this.entry) this.replace(this.entry);
    // An edit whose answer was lost has been saved after all.
    this.refresh();
  }

  undo(): void {
    this.#inTurn(async () => {
      if (this.unsaved.pop()) this.#redraw();
      else if (this.entry?.edits) await this.#step("undo", "Undone.");
    });
  }

  redo(): void {
    this.#inTurn(async () => {
      if (this.unsaved.length === 0 && this.entry?.undone) await this.#step("redo", "Redone.");
    });
  }

  async #step(route: "undo" | "redo", news: string): Promise<void> {
    try {
      this.entry = await ask("POST", `${this.#path}/${route}`, { revision: this.entry?.revision });
      this.news = news;
      this.problem = undefined;
    } catch (error) {
      if (!isConflict(error)) throw error;
      this.entry = await ask("GET", this.#path);
      this.problem = `That step was not made. ${CHANGED}`;
    }
    this.#redraw();
  }

  /** An edit whose answer was lost on the way comes back as a conflict with itself, when it is tried again. */
  async #wasSaved(edit: Edit, error: unknown): Promise<boolean> {
    this.failure = problemOf(error);
    const before = this.entry;
    if (!before || !isConflict(error)) return false;
    const now = await ask<Entry>("GET", this.#path);
    this.entry = now;
    this.failure = CHANGED;
    return shapeOf(now.document) === shapeOf(applyEdit(before.document, edit));
  }

  /** Makes the unsaved edits on the server's document. One that no longer fits it is dropped, with the reason. */
  #redraw(): void {
    let document = this.entry?.document;
    this.unsaved = this.unsaved.filter((edit) => {
      try {
        document &&= applyEdit(document, edit);
        return true;
      } catch (error) {
        this.problem = `${CHANGED} A correction no longer fits it: ${problemOf(error)}`;
        return false;
      }
    });
    this.document = document;
    if (this.unsaved.length === 0) this.failure = undefined;
    this.#onChange();
  }

  #inTurn(work: () => Promise<void>): void {
    this.#last = this.#last.then(work).catch((error) => {
      if (!this.failure) this.problem = problemOf(error);
      this.#onChange();
    });
  }
}

function isConflict(error: unknown): boolean {
  return error instanceof Refused && error.status === 409;
}

/** All that an edit can change. */
function shapeOf({ components, relations, sentences, discourse }: Document): string {
  return JSON.stringify(
    [components, relations, sentences, discourse],
    ["id", "start", "end", "type", "from", "to", "role"],
  );
}
