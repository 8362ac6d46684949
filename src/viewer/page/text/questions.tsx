import type { VNode } from "preact";
import type { Document, Feedback } from "../../../document/document.ts";
import { QUESTIONS_HEADING, silenceOn } from "../../../present/essay-wording.ts";

interface QuestionsProps {
  doc: Document;
  /** Shows a question's words in the text. A printed page has none. */
  onAsk?(question: Feedback): void;
}

export function Questions({ doc, onAsk }: QuestionsProps): VNode | null {
  const { feedback = [] } = doc;
  const silence = silenceOn(doc);
  if (feedback.length === 0 && !silence) return null;
  return (
    <div class="questions">
      <h2>{QUESTIONS_HEADING}</h2>
      {silence && <p class="note">{silence}</p>}
      <ol>
        {feedback.map((item) => (
          <li key={`${item.kind} ${item.start}`}>
            {onAsk ? (
              <button type="button" class="quote" onClick={() => onAsk(item)}>
                “{item.quote}”
              </button>
            ) : (
              <p class="quote">“{item.quote}”</p>
            )}
            <p>{item.question}</p>
          </li>
        ))}
      </ol>
      <p class="note printed">A program highlighted this text, and it can be wrong. Nothing here is a grade.</p>
    </div>
  );
}
