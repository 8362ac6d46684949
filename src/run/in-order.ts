import { pMapIterable } from "p-map";
import { untilAborted } from "../until-aborted.ts";

/** The items of a stream, from a point at which some have already been asked for. */
export function resumed<T>(asked: Promise<IteratorResult<T>>[], source: AsyncIterator<T>): AsyncIterableIterator<T> {
  return {
    next: () => asked.shift() ?? source.next(),
    return: async () => (await source.return?.()) ?? { done: true, value: undefined },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}

/**
 * Works on up to `window()` items at once, and gives the results in the items' order. A result does not wait for the
 * source's next item, and a failure of the source waits its turn behind the results before it.
 */
export async function* inOrder<In, Out>(
  source: AsyncIterator<In>,
  work: (item: In) => Promise<Out>,
  window: () => number,
  signal?: AbortSignal,
): AsyncGenerator<Out> {
  // The library's limit is fixed, and a run's window changes as workers join or leave. So the source is held back.
  let ahead = 0;
  let onRoom = (): void => {};
  async function* paced(): AsyncGenerator<In> {
    for await (const item of { [Symbol.asyncIterator]: () => source }) {
      ahead++;
      yield item;
      while (ahead >= window())
        await new Promise<void>((resolve) => {
          onRoom = resolve;
        });
    }
  }
  const results = pMapIterable(paced(), (item) => work(item))[Symbol.asyncIterator]();
  try {
    for (;;) {
      const { done, value } = await untilAborted(results.next(), signal);
      if (done) return;
      yield value as Out;
      ahead--;
      onRoom();
    }
  } finally {
    unattended(Promise.resolve(results.return?.()));
  }
}

/** A promise that may fail before anything awaits it, or after the run has ended, without ending the process. */
export function unattended<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}
