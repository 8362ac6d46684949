// One file from a model hub, over HTTP.
import { createHash } from "node:crypto";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import retry from "p-retry";
import { ArgmineError, causesOf, type Fault, reason } from "../errors.ts";
import { writeAtomically } from "../io/atomic-file.ts";

export interface DownloadProgress {
  file: string;
  loaded: number;
  /** Absent where the hub does not give the size. */
  total?: number;
  /** The hub has asked for a pause of this length, after which the file starts again. */
  waitSeconds?: number;
}

export interface DownloadOptions {
  onProgress?: (progress: DownloadProgress) => void;
  /** How long the hub may send nothing before an attempt is given up. */
  stallSeconds?: number;
  /** The pause before the second attempt. It doubles for each after that. */
  pauseSeconds?: number;
}

export interface Download {
  /** The repository, as messages name it. */
  source: string;
  id: string;
  revision: string;
  file: string;
  /** Where the file is written, once it is whole. */
  path: string;
  sha256?: string;
}

export const COMMIT = /^[0-9a-f]{40}$/;

const ATTEMPTS = 5;

/** The longest Retry-After that is waited out. The hub counts its rate limits over five minutes. */
const LONGEST_WAIT_SECONDS = 300;

/** A connection that was made and then lost. A machine that is offline has other codes, and is told so at once. */
const DROPPED = /^(?:ECONNRESET|EPIPE|ETIMEDOUT|UND_ERR_SOCKET)$/;

/** A failure that the next attempt may not meet. */
class Setback extends ArgmineError {
  readonly waitSeconds: number;

  constructor(fault: Fault, waitSeconds = 0) {
    super("download-failed", fault);
    this.waitSeconds = waitSeconds;
  }
}

/** Gives the commit that the file is from, if the hub tells it, or undefined where the hub has no such file. */
export function download(wanted: Download, options: DownloadOptions): Promise<{ commit?: string } | undefined> {
  return retry(() => attempt(wanted, options), {
    retries: ATTEMPTS - 1,
    minTimeout: 1000 * (options.pauseSeconds ?? 1),
    async shouldRetry({ error }) {
      if (!(error instanceof Setback) || error.waitSeconds > LONGEST_WAIT_SECONDS) return false;
      const { waitSeconds } = error;
      if (waitSeconds > 0) options.onProgress?.({ file: wanted.file, loaded: 0, waitSeconds });
      return sleep(1000 * waitSeconds, true);
    },
  });
}

export function downloadFault({ source, file }: Download, what: string, fix: string, cause?: unknown): Fault {
  return { problem: `${file} of ${source} could not be downloaded: ${what}`, fix, value: source, cause };
}

async function attempt(
  wanted: Download,
  { stallSeconds = 60, onProgress }: DownloadOptions,
): Promise<{ commit?: string } | undefined> {
  const connection = new AbortController();
  const stall = setTimeout(
    () => connection.abort(new Error(`nothing arrived for ${stallSeconds} seconds`)),
    stallSeconds * 1000,
  );
  try {
    const response = await request(wanted, { signal: connection.signal });
    if (response.status === 404) return undefined;
    if (response.status !== 200) throw refusal(wanted, response);
    const arrived = (progress: DownloadProgress): void => {
      stall.refresh();
      onProgress?.(progress);
    };
    await writeAtomically(wanted.path, receive(wanted, response, arrived));
    return { commit: await commitOf(wanted, connection.signal) };
  } finally {
    clearTimeout(stall);
    connection.abort();
  }
}

/** The hub names it in its answer to HEAD, before any redirect. Nothing is lost but the pin if it does not. */
async function commitOf(wanted: Download, signal: AbortSignal): Promise<string | undefined> {
  if (COMMIT.test(wanted.revision)) return wanted.revision;
  const response = await request(wanted, { method: "HEAD", redirect: "manual", signal }).catch(() => undefined);
  return response?.headers.get("x-repo-commit") ?? undefined;
}

async function request(wanted: Download, init: RequestInit): Promise<Response> {
  const { id, revision, file, path } = wanted;
  const failure = (what: string, fix: string): ArgmineError =>
    new ArgmineError("download-failed", downloadFault(wanted, what, fix));
  const endpoint = process.env.HF_ENDPOINT?.trim() || "https://huggingface.co";
  const token = process.env.HF_TOKEN?.trim();
  // Both are checked here because fetch's own complaints would quote the secret.
  const url = URL.parse(`${endpoint.replace(/\/$/, "")}/${id}/resolve/${encodeURIComponent(revision)}/${file}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw failure("HF_ENDPOINT is not a plain web address", "Set it to https://HOST, or unset it.");
  }
  if (token && /[^!-~]/.test(token)) {
    throw failure("HF_TOKEN holds a character that no token has", "Set it to the token alone.");
  }
  // Uncompressed, the bytes add up to Content-Length. fetch drops Authorization at a redirect to another origin.
  const headers = { "accept-encoding": "identity", ...(token && { authorization: `Bearer ${token}` }) };
  try {
    return await fetch(url, { ...init, headers });
  } catch (error) {
    // Every command can follow this advice, whereas only some take a backbone's folder.
    const fix = `Check the connection, set HF_ENDPOINT to a mirror, or copy that model's files into ${dirname(path)}.`;
    const fault = downloadFault(wanted, `${url.host} cannot be reached (${networkReason(error)})`, fix, error);
    const isDropped = causesOf(error).some((cause) => DROPPED.test(`${(cause as NodeJS.ErrnoException)?.code}`));
    throw isDropped ? new Setback(fault) : new ArgmineError("download-failed", fault);
  }
}

async function* receive(
  wanted: Download,
  response: Response,
  onProgress: (progress: DownloadProgress) => void,
): AsyncIterable<Uint8Array> {
  const { source, file, sha256 } = wanted;
  const total = Number(response.headers.get("content-length")) || undefined;
  const hash = createHash("sha256");
  let loaded = 0;
  try {
    for await (const chunk of response.body ?? []) {
      hash.update(chunk);
      loaded += chunk.length;
      onProgress({ file, loaded, total });
      yield chunk;
    }
  } catch (error) {
    const what = `it broke off after ${loaded}${total ? ` of ${total}` : ""} bytes (${networkReason(error)})`;
    throw new Setback(downloadFault(wanted, what, "Check the connection and try again.", error));
  }
  const arrived = hash.digest("hex");
  if (sha256 !== undefined && arrived !== sha256) {
    throw new ArgmineError("bad-model", {
      problem: `${source}: the hub's ${file} has the SHA-256 ${arrived}, not the expected ${sha256}`,
      fix: `Try again, or copy the file that the model was trained on into ${dirname(wanted.path)}.`,
      value: source,
    });
  }
}

function refusal(wanted: Download, { status, headers }: Response): ArgmineError {
  const fault = (fix: string): Fault => downloadFault(wanted, `the hub answered ${status}`, fix);
  // The hub answers 401, not 404, to an unknown id, so as not to reveal which private models exist.
  if (status === 401 || status === 403) {
    const fix =
      "Check that the hub has this model; for a private or gated one, set HF_TOKEN to a token that may read it.";
    return new ArgmineError("download-failed", fault(fix));
  }
  const waitSeconds = secondsOf(headers.get("retry-after") ?? "");
  const when = waitSeconds > LONGEST_WAIT_SECONDS ? `in ${Math.ceil(waitSeconds / 60)} minutes` : "later";
  const later = fault(`Try again ${when}, or set HF_ENDPOINT to a mirror.`);
  const mayPass = status === 408 || status === 429 || status >= 500;
  return mayPass ? new Setback(later, waitSeconds) : new ArgmineError("download-failed", later);
}

/** Retry-After holds a number of seconds or a date. */
function secondsOf(retryAfter: string): number {
  const seconds = /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) : (Date.parse(retryAfter) - Date.now()) / 1000;
  return Math.max(seconds || 0, 0);
}

/** fetch says only "fetch failed" or "terminated", and keeps the reason in its cause. */
function networkReason(error: unknown): string {
  return (error instanceof Error && error.cause !== undefined && reason(error.cause)) || reason(error);
}
