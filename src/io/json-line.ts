/** The object on a line of a file that only grows. A line that a crash or a full disk has cut short gives none. */
export function parsedLine<T>(line: string): T | undefined {
  try {
    return line.startsWith("{") ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}
