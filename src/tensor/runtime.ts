import { availableParallelism } from "node:os";
import type { InferenceSession, Tensor } from "onnxruntime-web";
import { ArgmineError, reason, type Warn } from "../errors.ts";
import { REINSTALL, requireNative } from "../native-package.ts";
import { outOfMemory } from "../out-of-memory.ts";
import { isOnGpu } from "./device.ts";

/** ONNX Runtime, native or WebAssembly: both have this interface. */
export interface Runtime {
  /** Why the native form is not in use. */
  nativeFailure?: ArgmineError;
  Tensor: typeof Tensor;
  open(model: Uint8Array, running?: Running): Promise<InferenceSession>;
}

/** How a program uses the processor. */
export interface Running {
  /**
   * With many threads, the runtime adds up some small fp32 tensors in another order, which changes the last bit.
   * This is for a small program whose results must not depend on the number of cores.
   */
  oneThread?: boolean;
  /**
   * A program keeps the most memory that it has ever needed, unless this is set. It is for programs that run in turn, so
   * that each can use what the last has freed.
   */
  freesMemory?: boolean;
}

type Library = typeof import("onnxruntime-web");

let loading: Promise<Runtime> | undefined;
let threads: number | undefined;

/** Keeps this process's models to so many threads, not one for each core. Call it before the first is loaded. */
export function limitThreads(count: number): void {
  threads = count;
}

export function runtime(): Promise<Runtime> {
  loading ??= load();
  return loading;
}

export async function warnIfSlow(warn: Warn): Promise<void> {
  const { nativeFailure } = await runtime();
  if (!nativeFailure) return;
  warn(`${nativeFailure.problem}, so models run in WebAssembly, several times slower. ${nativeFailure.fix}`);
}

async function load(): Promise<Runtime> {
  const { ort, nativeFailure } = await loadLibrary();
  if (nativeFailure && threads) ort.env.wasm.numThreads = threads;
  const options: InferenceSession.SessionOptions = {
    intraOpNumThreads: threads ?? availableParallelism(),
    // Shapes change with every document, so a plan of memory made for one is of no use to the next.
    enableMemPattern: false,
    logSeverityLevel: 3,
    extra: {
      session: {
        // Each session has threads of its own, which would spin on after its run and hold the cores from the next session.
        force_spinning_stop: "1",
        // No graph here has a QuantizeLinear, so the passes that look for one would only slow the start.
        disable_quant_qdq: "1",
      },
    },
  };
  const open = (model: Uint8Array, { oneThread, freesMemory }: Running = {}): Promise<InferenceSession> =>
    isOnGpu()
      ? ort.InferenceSession.create(model, { ...options, executionProviders: ["webgpu"] }).catch(refuseGpu)
      : ort.InferenceSession.create(model, {
          ...options,
          ...(oneThread && { intraOpNumThreads: 1 }),
          ...(freesMemory && { enableCpuMemArena: false }),
        });
  return { nativeFailure, Tensor: ort.Tensor, open };
}

async function loadLibrary(): Promise<{ ort: Library; nativeFailure?: ArgmineError }> {
  // The native library holds a telemetry uploader, which is on unless this is set before it loads.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  try {
    return { ort: requireNative<Library>("onnxruntime-node") };
  } catch (nativeFailure) {
    if (!(nativeFailure instanceof ArgmineError && nativeFailure.code === "runtime-missing")) throw nativeFailure;
    const ort = await import("onnxruntime-web").catch((cause: unknown) => {
      const problem = `ONNX Runtime did not load: ${reason(cause)}`;
      throw outOfMemory(cause) ?? new ArgmineError("runtime-missing", { problem, fix: REINSTALL, cause });
    });
    return { ort, nativeFailure };
  }
}

function refuseGpu(cause: unknown): never {
  const problem = `no GPU could be used through WebGPU (${reason(cause).split("\n")[0]})`;
  const fix = "Install the GPU's driver, with Vulkan on Linux, or leave out --device.";
  throw outOfMemory(cause) ?? new ArgmineError("runtime-missing", { problem, fix, cause });
}
