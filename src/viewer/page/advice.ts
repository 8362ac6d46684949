/** Readers and writers advise in the command's flags. A person at the page needs its controls named instead. */
export function inPageWords(line: string): string {
  return line
    .replace(/Try --model (\w+)\.$/, "Choose the model “$1”, and add the files again.")
    .replace("--text-column", "“A table’s column of text” (under “Options for files”)")
    .replace("Give --out a folder for a diagram of each document", "Download one document at a time")
    .replace("use --format ", "download as ")
    .replace("--format ", "A download as ");
}
