import { wordsOf } from "./standoff.ts";

/** From a label to the words that go with it. */
class Table extends Map<string, Set<string>> {
  add(label: string, words: string[]): void {
    const known = this.get(label) ?? new Set();
    for (const word of words) known.add(word);
    this.set(label, known);
  }

  lines(line: (label: string, words: string[]) => string): string[] {
    return [...this.keys()].sort().map((label) => line(label, [...(this.get(label) ?? [])].sort()));
  }
}

/** brat offers an annotator only the labels that are declared, so texts that have none yet get the shipped ones. */
const TO_ANNOTATE = { entities: ["MajorClaim", "Claim", "Premise"], relations: ["Support", "Attack"] };

/** The labels that a run has used, in the form of https://brat.nlplab.org/configuration.html. */
export class Scheme {
  readonly #entities = new Set<string>();
  /** With the kinds of thing at their ends. */
  readonly #relations = new Table();
  readonly #equivalences = new Set<string>();
  /** With their roles. */
  readonly #events = new Table();
  readonly #owners = new Table();
  readonly #values = new Table();

  add(ann: string): void {
    const lines = ann.split("\n").filter(Boolean).map(wordsOf);
    const labels = new Map(lines.map(([id, label]) => [id, id.startsWith("E") ? label.split(":")[0] : label]));
    for (const [id, label, ...rest] of lines) {
      if (id.startsWith("T")) this.#entities.add(label);
      else if (id.startsWith("R"))
        this.#relations.add(
          label,
          rest.map((end) => (/:E\d/.test(end) ? "<EVENT>" : "<ENTITY>")),
        );
      else if (id.startsWith("*")) this.#equivalences.add(label);
      // Theme2 is a second Theme.
      else if (id.startsWith("E"))
        this.#events.add(
          label.split(":")[0],
          rest.map((role) => role.replace(/\d?:.*/, "")),
        );
      else if (id.startsWith("A")) {
        this.#owners.add(label, [labels.get(rest[0]) ?? "<ANY>"]);
        this.#values.add(label, rest.length > 1 ? [rest.slice(1).join("_")] : []);
      }
    }
  }

  toString(): string {
    const ends = (kinds: string): string => `Arg1:${kinds}, Arg2:${kinds}`;
    const offered = this.#entities.size === 0 ? TO_ANNOTATE : { entities: [], relations: [] };
    const sections = {
      entities: [...offered.entities, ...[...this.#entities].filter((label) => !this.#events.has(label)).sort()],
      relations: [
        ...offered.relations.map((label) => `${label}\t${ends("<ENTITY>")}`),
        ...this.#relations.lines((label, kinds) => `${label}\t${ends(kinds.join("|"))}`),
        ...Array.from(this.#equivalences, (label) => `${label}\t${ends("<ENTITY>")}, <REL-TYPE>:symmetric-transitive`),
        `<OVERLAP>\t${ends("<ENTITY>")}, <OVL-TYPE>:<ANY>`,
      ],
      events: this.#events.lines((label, roles) =>
        `${label}\t${roles.map((role) => `${role}*:<ANY>`).join(", ")}`.trim(),
      ),
      attributes: this.#owners.lines((name, owners) => {
        const values = [...(this.#values.get(name) ?? [])].sort().join("|");
        return `${name}\tArg:${owners.join("|")}${values && `, Value:${values}`}`;
      }),
    };
    return Object.entries(sections)
      .map(([name, lines]) => `[${name}]\n${lines.map((line) => `${line}\n`).join("")}`)
      .join("\n");
  }
}
