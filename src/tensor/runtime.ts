import { availableParallelism } from "node:os";
import type { InferenceSession, Tensor } from "onnxruntime-web";
import { ArgmineError, reason, type Warn } from "../errors.ts";
import { isOnGpu } from "./device.ts";

/** ONNX Runtime, native or WebAssembly: both have this interface. */
export interface Runtime {
  native: boolean;
  Tensor: typeof Tensor;
  open(model: Uint8Array, oneThread?: boolean): Promise<InferenceSession>;
}

// Held in a variable so that the package builds where the optional dependency is absent.
const NATIVE_PACKAGE = "onnxruntime-node";
const REINSTALL = "install argmine again with ONNXRUNTIME_NODE_INSTALL=skip set in the environment";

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
  if ((await runtime()).native) return;
  warn(
    `${NATIVE_PACKAGE} did not load, so models run in WebAssembly, several times slower. To mend that, ${REINSTALL}.`,
  );
}

async function load(): Promise<Runtime> {
  // The native library holds a telemetry uploader, which is on unless this is set before it loads.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  const native: typeof import("onnxruntime-web") | undefined = await import(NATIVE_PACKAGE).catch(() => undefined);
  const ort =
    native ??
    (await import("onnxruntime-web").catch((cause: unknown) => {
      const problem = `ONNX Runtime did not load: ${reason(cause)}`;
      throw new ArgmineError("runtime-missing", { problem, fix: `To mend that, ${REINSTALL}.`, cause });
    }));
  if (!native && threads) ort.env.wasm.numThreads = threads;
  const options: InferenceSession.SessionOptions = {
    intraOpNumThreads: threads ?? availableParallelism(),
    // Shapes change with every document, so a plan of memory made for one is of no use to the next.
    enableMemPattern: false,
    logSeverityLevel: 3,
    // Each session has threads of its own, which would spin on after its run and hold the cores from the next session.
    extra: { session: { force_spinning_stop: "1" } },
  };
  const open = (model: Uint8Array, oneThread = false): Promise<InferenceSession> =>
    isOnGpu()
      ? ort.InferenceSession.create(model, { ...options, executionProviders: ["webgpu"] }).catch(refuseGpu)
      : ort.InferenceSession.create(model, oneThread ? { ...options, intraOpNumThreads: 1 } : options);
  return { native: !!native, Tensor: ort.Tensor, open };
}

function refuseGpu(cause: unknown): never {
  const problem = `no GPU could be used through WebGPU (${reason(cause).split("\n")[0]})`;
  const fix = "Install the GPU's driver, with Vulkan on Linux, or leave out --device.";
  throw new ArgmineError("runtime-missing", { problem, fix, cause });
}
