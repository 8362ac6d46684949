import { ArgmineError, causesOf, reason } from "./errors.ts";

/** How V8, Node, the system's loader, C++ on Unix and on Windows, ONNX Runtime and WebAssembly each say it. */
const NO_MEMORY =
  /^Array buffer allocation failed|^ENOMEM|failed to map segment|std::bad_alloc|\bbad allocation|(?:failed to|cannot|could not) allocate memory|\bout of memory/i;

/** The error to give in place of any other, if a lack of memory is among its causes. */
export function outOfMemory(error: unknown): ArgmineError | undefined {
  for (const cause of causesOf(error)) {
    if (cause instanceof ArgmineError && cause.code === "out-of-memory") return cause;
    // Our own messages, and those of parsers, may quote a file that speaks of memory.
    if (cause instanceof ArgmineError || cause instanceof SyntaxError) continue;
    const [words] = NO_MEMORY.exec(reason(cause)) ?? [];
    if (!words) continue;
    return new ArgmineError("out-of-memory", {
      problem: `the memory ran out (${words})`,
      fix: "Close other programs, give argmine more memory, or use fewer jobs or a smaller model.",
      cause: error,
    });
  }
  return undefined;
}
