import { useEffect, useState } from "preact/hooks";
import { reason } from "../../errors.ts";

export interface Answer<Value> {
  value?: Value;
  problem?: string;
}

/** Asks again when an input changes. The old answer stays until the new one comes, and a late one is dropped. */
export function useAnswer<Value>(ask: () => Promise<Value>, inputs: unknown[]): Answer<Value> {
  const [answer, setAnswer] = useState<Answer<Value>>({});
  useEffect(() => {
    let wanted = true;
    ask().then(
      (value) => wanted && setAnswer({ value }),
      (error) => wanted && setAnswer(({ value }) => ({ value, problem: problemOf(error) })),
    );
    return () => {
      wanted = false;
    };
  }, inputs);
  return answer;
}

export function problemOf(error: unknown): string {
  return `${reason(error)}.`;
}
