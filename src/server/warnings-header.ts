/** Clients refuse long headers. */
const MAX_LENGTH = 4000;

/** Lines for a person, as a header beside a body that has no place for them. */
export function warningsHeader(lines: readonly string[]): Record<string, string> {
  const encoded = (list: readonly string[]): string => encodeURIComponent(JSON.stringify(list));
  const fitting: string[] = [];
  for (const line of lines) if (encoded([...fitting, line]).length <= MAX_LENGTH) fitting.push(line);
  return fitting.length > 0 ? { "Argmine-Warnings": encoded(fitting) } : {};
}
