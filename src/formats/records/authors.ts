const INITIALS = /^(?:\p{Lu}(?:\.[ -]?|-)?){1,4}$/u;

/** The names in one cell: "Ng, A.; Roe, B.", "Ng, A. and Roe, B.", "Ng A, Roe B." or "Ng, A., Roe, B.". */
export function splitAuthors(list: string): string[] {
  const isPlain = !/[;|\n]/.test(list);
  return list
    .split(isPlain ? /,? (?:and|&) / : /[;|\n]/)
    .flatMap((part) => (isPlain ? splitAtCommas(part) : part))
    .map((name) => name.trim())
    .filter((name) => name !== "");
}

/** A comma parts two names, unless it parts a surname from its initials or given names. */
function splitAtCommas(text: string): string[] {
  const pieces = text.split(",").map((piece) => piece.trim());
  const isWholeName = (piece: string): boolean => piece.includes(" ") && !INITIALS.test(piece);
  const endsInInitials = INITIALS.test(pieces[0].slice(pieces[0].lastIndexOf(" ") + 1));
  if (pieces.length === 2 && !(pieces.every(isWholeName) && (endsInInitials || !pieces[1].endsWith("."))))
    return [text];
  const names: string[] = [];
  for (const piece of pieces) {
    if (names.length > 0 && (INITIALS.test(piece) || /^[JS]r\.?$/.test(piece))) names[names.length - 1] += `, ${piece}`;
    else names.push(piece);
  }
  return names;
}
