// The packages that hold machine code: where each has a build, and what mends one that does not load.
import { createRequire } from "node:module";
import { ArgmineError, causesOf, reason } from "./errors.ts";
import { outOfMemory } from "./out-of-memory.ts";

/** What each package ships. The versions are the least that its binaries ask for. */
const BUILDS = {
  "onnxruntime-node": {
    platforms: /^(?:(?:linux|win32) (?:x64|arm64)|darwin arm64)$/,
    macOs: 14,
  },
  tokenizers: {
    platforms: /^(?:(?:linux|win32|darwin) (?:x64|arm64)|(?:linux|android) arm|android arm64|win32 ia32)$/,
    macOs: 12,
  },
};

export type NativePackage = keyof typeof BUILDS;
type Machine = Pick<NodeJS.Process, "platform" | "arch">;

export const REINSTALL = "Install argmine again with ONNXRUNTIME_NODE_INSTALL=skip set in the environment.";

/** `require` loads these sooner than `import` does, and at a moment when a failure can be put into words. */
export function requireNative<Exports>(name: NativePackage): Exports {
  try {
    return createRequire(import.meta.url)(name);
  } catch (error) {
    throw outOfMemory(error) ?? loadFailure(name, error, process);
  }
}

export function loadFailure(name: NativePackage, cause: unknown, { platform, arch }: Machine): ArgmineError {
  const failure = (what: string, fix: string): ArgmineError =>
    new ArgmineError("runtime-missing", { problem: `${name} ${what}`, fix, value: name, cause });
  if (!BUILDS[name].platforms.test(`${platform} ${arch}`)) {
    return platform === "darwin"
      ? failure("has no build for Intel Macs", "If this Mac has Apple silicon, install the arm64 build of Node.")
      : failure(`has no build for ${platform} on ${arch}`, "Use 64-bit Node on Linux, macOS or Windows.");
  }
  // `tokenizers` hides the system's refusal behind its advice on a bug of npm's.
  const refusal = causesOf(cause).find((one) => (one as NodeJS.ErrnoException)?.code === "ERR_DLOPEN_FAILED");
  if (!refusal) return failure("is not installed whole", REINSTALL);
  const words = reason(refusal);
  const refused = (fix: string): ArgmineError => failure(`did not load (${reason(words.split(/\r?\n/)[0])})`, fix);
  // Windows does not say which library it misses, and speaks the user's language.
  if (platform === "win32") {
    return refused(`Install Microsoft's Visual C++ Redistributable for ${arch === "ia32" ? "x86" : arch}.`);
  }
  if (
    platform === "darwin" &&
    /Symbol not found|newer than running OS|Library not loaded: \/(?:System|usr)/.test(words)
  ) {
    return refused(`Update to macOS ${BUILDS[name].macOs} or later.`);
  }
  if (/GLIBC|ld-linux|libstdc\+\+|Error relocating/.test(words)) {
    return refused("Use a Linux with a recent glibc and libstdc++, such as Debian 12; Alpine has no glibc.");
  }
  return refused(REINSTALL);
}
