import pMap from "p-map";
import { hasOnlyRoles, unannotated } from "../document/annotations.ts";
import type { Document } from "../document/document.ts";
import type { ScoreOptions } from "./score.ts";

/** A model, as the scorer sees it. */
export interface System {
  /** The subtasks that it was trained for, if it is not meant for all that a protocol scores. */
  subtasks?: readonly string[];
  /** How many documents it can work on at once. By default, one. */
  concurrency?: number;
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
  const { subtasks, concurrency = 1 } = system;
  const answers = (given: Parameters<System["answer"]>[1]): Promise<Document[]> =>
    pMap(
      gold,
      async (document) => ({
        ...unannotated(document),
        ...(await system.answer(document, hasOnlyRoles(document) ? "sentences" : given)),
      }),
      { concurrency },
    );
  if (!givenSpans) return { predicted: await answers("text") };
  const onGoldLinks = subtasks?.includes("ARC") ? await answers("links") : undefined;
  const predicted = onGoldLinks && subtasks?.length === 1 ? onGoldLinks : await answers("spans");
  return { predicted, subtasks, onGoldLinks };
}
