import { once } from "node:events";
import { fstatSync, writeFileSync } from "node:fs";
import { Readable } from "node:stream";
import { ArgmineError } from "../errors.ts";
import type { Output } from "../io/output.ts";
import type { Writer, WriterOptions } from "../io/writer.ts";
import { PAGE_WIDTH } from "../present/wording.ts";
import { abort } from "./report.ts";

/** Ends any command, with a line and exit code 1, once standard output has not taken all that it was given. */
export function watchStandardOutput(): void {
  // To a file, Node writes once and does not look at how much was taken, so the end of the room would go unseen.
  if (fstatSync(process.stdout.fd).isFile()) process.stdout._write = writeWhole;
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` closes the pipe once it has seen enough.
    if (error.code !== "EPIPE") {
      const problem = `standard output cannot be written (${error.message})`;
      abort(new ArgmineError("write-failed", { problem, fix: "Check where it leads, and that there is room." }));
    }
    process.exit();
  });
}

function writeWhole(chunk: Uint8Array, _: string, done: (error?: Error) => void): void {
  try {
    writeFileSync(process.stdout.fd, chunk);
  } catch (error) {
    done(error as Error);
    return;
  }
  done();
}

export function toStdout({ name, file, binary }: Writer, options: WriterOptions): Output {
  if (!file)
    throw new ArgmineError("usage", { problem: `${name} is a folder of files`, fix: "Name it with --out DIR." });
  if (binary && process.stdout.isTTY) {
    throw new ArgmineError("usage", {
      problem: `${name} is not text`,
      fix: `Name a file, as in --out review.${name}.`,
    });
  }
  const width = process.stdout.columns || Number(process.env.COLUMNS) || PAGE_WIDTH;
  return {
    async write(documents) {
      const stream = Symbol.asyncIterator in documents ? documents : Readable.from(documents);
      for await (const piece of file(stream, { ...options, width })) {
        if (!process.stdout.write(piece)) await once(process.stdout, "drain");
      }
    },
    close: async () => {},
  };
}
