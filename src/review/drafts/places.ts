// An inverted index, by which texts find their likes without each being held against all others.

const MOST_HOLDERS = 8;

/** For each term, the indices of the lists that hold it. */
export function placesOf<Term>(lists: readonly Iterable<Term>[]): Map<Term, number[]> {
  const places = new Map<Term, number[]>();
  for (const [index, terms] of lists.entries()) {
    for (const term of terms) if (!places.get(term)?.push(index)) places.set(term, [index]);
  }
  return places;
}

/** A term that many have leads to none of them. */
export function few(holders: number[] = []): number[] {
  return holders.length > MOST_HOLDERS ? [] : holders;
}
