/** Users' text as one line that cannot drive a terminal: no control characters and no overrides of direction. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u2028-\u202E\u2066-\u2069\uFEFF]+/gu, " ");
}
