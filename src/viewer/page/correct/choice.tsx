import type { VNode } from "preact";

interface ChoiceProps {
  label: string;
  value: string;
  /** Each a value and its name. */
  options: [string, string][];
  onChoose(value: string): void;
}

export function Choice({ label, value, options, onChoose }: ChoiceProps): VNode {
  return (
    <select aria-label={label} value={value} onChange={({ currentTarget }) => onChoose(currentTarget.value)}>
      {options.map(([option, name]) => (
        <option key={option} value={option}>
          {name}
        </option>
      ))}
    </select>
  );
}

/** The labels that an edit may use, and the present one if that is not among them. */
export function optionsOf(labels: string[], present: string, nameOf: (label: string) => string): [string, string][] {
  return (labels.includes(present) ? labels : [present, ...labels]).map((label) => [label, nameOf(label)]);
}
