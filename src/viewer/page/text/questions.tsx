import type { VNode } from "preact";
import type { Feedback } from "../../../document/document.ts";

interface QuestionsProps {
  feedback: Feedback[];
  /** Shows a question's words in the text. A printed page has none. */
  onAsk?(question: Feedback): void;
}

export function Questions({ feedback, onAsk }: QuestionsProps): VNode {
  return (
    <div class="questions">
      <h2>Questions for the writer</h2>
      {feedback.length === 0 && <p class="note">No question was raised. That is not a grade.</p>}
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
    </div>
  );
}
