import { setFlagsFromString } from "node:v8";

/**
 * V8 lets a busy heap grow to several times what is alive in it, so a longer run would reach a higher peak. This is for
 * argmine's own processes, once they have started: the library leaves its host's settings alone.
 */
export function keepHeapSmall(): void {
  setFlagsFromString("--heap-growing-percent=20");
}
