// Events, normalisations and equivalences are no part of an argument graph. They pass through as the lines that they are.

/** The attribute of a component or a relation that a person made or changed. */
export const CORRECTED = "Corrected";

/** Before the type of an essay's element, which is a span beside the components: `Element-counterclaim`. */
export const ELEMENT = "Element-";

/** The words of a line up to its second tab, after which comes free text: `E1`, `Cause:T1`, `Theme:T2`. */
export function wordsOf(line: string): string[] {
  return line.split("\t", 2).join(" ").trim().split(/\s+/);
}

/** The lines that refer only to these ids and to each other. */
export function soundLines(lines: readonly string[], ids: Iterable<string | undefined>): string[] {
  const known = new Set([...ids, ...lines.map((line) => wordsOf(line)[0])]);
  const users = new Map<string, string[]>();
  const broken = new Set(lines.filter((line) => !/^(?:[RAMEN]\d|[#*])/.test(line) || referencesOf(line).length === 0));
  for (const line of lines) {
    for (const id of referencesOf(line)) {
      if (!known.has(id)) broken.add(line);
      users
        .set(id, users.get(id) ?? [])
        .get(id)
        ?.push(line);
    }
  }
  for (const line of broken) {
    const [id] = wordsOf(line);
    for (const user of users.get(id) ?? []) broken.add(user);
    users.delete(id);
  }
  return lines.filter((line) => !broken.has(line));
}

function referencesOf(line: string): string[] {
  const [id, ...words] = wordsOf(line);
  const references = /^[AMN#]/.test(id) ? words.slice(1, 2) : words.slice(id.startsWith("E") ? 0 : 1);
  return references.map((word) => word.slice(word.lastIndexOf(":") + 1));
}
