// Counts what the rule behind the wrong-model warning calls each text: npx tsx bench/genre.ts 'essays#train' abstrct/train ...
import { fail, warn } from "../src/cli/report.ts";
import { readCorpus } from "../src/corpus/corpus.ts";
import { genreOf } from "../src/text/genre.ts";

console.log("| Corpus | Texts | Called an essay | Called an abstract |\n|---|---|---|---|");
for (const path of process.argv.slice(2)) {
  const genres = (await readCorpus(path, { warn, fail, purpose: "survey" })).map(({ text }) => genreOf(text));
  const counts = ["essay", "abstract"].map((genre) => genres.filter((one) => one === genre).length);
  console.log(`| ${[path, genres.length, ...counts].join(" | ")} |`);
}
