/** Within a report this takes the place of the writers' shelf, which is a file. */
export class Shelf {
  put(text: string): () => string {
    return () => text;
  }
}
