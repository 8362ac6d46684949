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
  const started: Promise<{ result: Out }>[] = [];
  const start = (result: Promise<Out>): void => {
    started.push(unattended(result.then((result) => ({ result }))));
  };
  const read = (): Promise<IteratorResult<In>> =>
    source.next().catch((error: unknown) => {
      start(Promise.reject(error));
      return { done: true, value: undefined };
    });
  let reading: Promise<IteratorResult<In>> | undefined = read();
  while (reading || started.length > 0) {
    const awaited = [...(reading && started.length < window() ? [reading] : []), ...started.slice(0, 1)];
    const event = await untilAborted(Promise.race(awaited), signal);
    if ("result" in event) {
      started.shift();
      yield event.result;
    } else if (event.done) reading = undefined;
    else {
      start(work(event.value));
      reading = read();
    }
  }
}

/** Rejects with the signal's reason as soon as it is aborted, whatever the promise is waiting for. */
export function untilAborted<T>(promise: Promise<T>, signal?: AbortSignal): Promise<T> {
  if (!signal) return promise;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    promise.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** A promise that may fail before anything awaits it, or after the run has ended, without ending the process. */
export function unattended<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}
