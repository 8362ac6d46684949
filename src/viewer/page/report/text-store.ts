/** Within a report this takes the place of the writers' store, which is a file. */
export class TextStore {
  put(text: string): () => string {
    return () => text;
  }
}
