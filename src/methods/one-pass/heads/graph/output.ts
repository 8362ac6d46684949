// What the decoder writes for a query: MRC-GEN's ARIC output, with each relation and its component as one step.

/** A component, with the relation that brings it in: 0 for none, else 1 + the label's index. */
export interface Step {
  component: number;
  relation: number;
}

export interface Output {
  query: number;
  /** From a root, whose relation is 0, down to the query. Empty if the model writes no path. */
  path: Step[];
  /** The components that point at the query. */
  answer: Step[];
}

/** The steps of an output in order. The answer ends with a step to the query itself, with no relation. */
export function stepsOf({ query, path, answer }: Output): Step[] {
  return [...path, ...answer, { component: query, relation: 0 }];
}

/** An output while it is being written. It takes only the steps that keep it well formed. */
export class Draft implements Output {
  readonly query: number;
  readonly path: Step[] = [];
  readonly answer: Step[] = [];
  phase: "path" | "answer" | "done";

  constructor(query: number, withPath: boolean) {
    this.query = query;
    this.phase = withPath ? "path" : "answer";
  }

  allows({ component, relation }: Step): boolean {
    const repeats = (steps: Step[]): boolean => steps.some((step) => step.component === component);
    if (this.phase === "path") return (relation === 0) === (this.path.length === 0) && !repeats(this.path);
    return (relation === 0) === (component === this.query) && !repeats(this.answer);
  }

  write(step: Step): void {
    const closes = step.component === this.query;
    if (this.phase === "path") {
      this.path.push(step);
      if (closes) this.phase = "answer";
    } else if (closes) this.phase = "done";
    else this.answer.push(step);
  }
}
