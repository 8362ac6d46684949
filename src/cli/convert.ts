import type { Command } from "commander";
import { type OutputFlags, withDocumentOptions } from "./document-options.ts";

export function declareConvert(program: Command): void {
  withDocumentOptions(program.command("convert"))
    .description("write documents and their annotations in another format, without a model")
    .action(async (inputs: string[], flags: OutputFlags) => {
      const { runDocuments } = await import("./run-documents.ts");
      await runDocuments(inputs, flags, { annotations: "all" });
    });
}
