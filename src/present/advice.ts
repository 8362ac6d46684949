/** Readers and writers advise in the command's flags. Whoever calls the server, or uses the page, has other means. */
export function withoutFlags(line: string): string {
  return line
    .replace(/Leave out --model, or try --model \w+\.$/, "Change its genre, or name no model.")
    .replace("give --model school or --model biomed", "change its genre")
    .replace('that "argmine convert --format json" writes', "of a JSON download")
    .replace("--text-column", "the field textColumn")
    .replace("--whole-text", "the field wholeText")
    .replace("Give --out a folder for a diagram of each document", "Download one document at a time")
    .replace("use --format ", "download as ")
    .replace("--format ", "A download as ");
}
