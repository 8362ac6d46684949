import { hasOnlyRoles, unannotated } from "../document/annotations.ts";
import type { Document } from "../document/document.ts";
import type { ScoreOptions } from "./score.ts";

/** A model, as the scorer sees it. */
export interface System {
  /** The subtasks that it was trained for, if it is not meant for all that a protocol scores. */
  subtasks?: readonly string[];
  /**
   * Of the document's annotation it reads only what is `given`: nothing, the spans, those and which links there are, or
   * the sentences' bounds.
   */
  answer(
    document: Document,
    given: "text" | "spans" | "links" | "sentences",
  ): Promise<Pick<Document, "sentences" | "components" | "relations">>;
}

export interface Answers extends Pick<ScoreOptions, "subtasks" | "onGoldLinks"> {
  predicted: Document[];
}

/**
 * Puts each gold document to a system. One that was trained for ARC is given the gold's links for that, as in the paper.
 * A sentence corpus always gives its own sentences.
 */
export async function examine(system: System, gold: readonly Document[], givenSpans: boolean): Promise<Answers> {
  const answers = async (given: Parameters<System["answer"]>[1]): Promise<Document[]> => {
    const documents: Document[] = [];
    for (const document of gold) {
      const answer = await system.answer(document, hasOnlyRoles(document) ? "sentences" : given);
      documents.push({ ...unannotated(document), ...answer });
    }
    return documents;
  };
  if (!givenSpans) return { predicted: await answers("text") };
  const { subtasks } = system;
  const onGoldLinks = subtasks?.includes("ARC") ? await answers("links") : undefined;
  const predicted = onGoldLinks && subtasks?.length === 1 ? onGoldLinks : await answers("spans");
  return { predicted, subtasks, onGoldLinks };
}
