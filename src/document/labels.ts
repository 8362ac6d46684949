const SHIPPED = {
  component: new Map([
    ["majorclaim", "major-claim"],
    ["claim", "claim"],
    ["premise", "premise"],
  ]),
  relation: new Map([
    ["support", "support"],
    ["supports", "support"],
    ["attack", "attack"],
    ["attacks", "attack"],
    ["partialattack", "attack"],
  ]),
};

export type LabelKind = keyof typeof SHIPPED;

/** A label that spells a shipped type becomes that type and keeps its spelling in `label`. Any other is the type. */
export function typeOf(kind: LabelKind, label: string): { type: string; label?: string } {
  const type = SHIPPED[kind].get(label.toLowerCase().replace(/[-_ ]/g, "")) ?? label;
  return type === label ? { type } : { type, label };
}

/** The corpus's spelling, unless the type has been changed since it was read. */
export function spellingOf(kind: LabelKind, { type, label }: { type: string; label?: string }): string {
  return label !== undefined && typeOf(kind, label).type === type ? label : type;
}

/** For a format that knows only for and against. A corpus's own label is told by its words. */
export function isAgainst({ type }: { type: string }): boolean {
  return /attack|against|conflict|contradict|counter|disagree|oppos|rebut|refut|under(?:cut|min)/i.test(type);
}

export function isClaim({ type }: { type: string }): boolean {
  return /claim|conclusion|thesis/i.test(type);
}

export function isThesis({ type }: { type: string }): boolean {
  return type === "major-claim";
}
