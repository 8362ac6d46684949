// Counts the genre that each text is given, by its words alone. The genre before each path is the right one:
// npx tsx bench/genre.ts 'research=abstrct#test' 'essay=essays' data/genre/held-out.jsonl ...
// A path without a genre holds documents with `labels.genre`. `essay=DIR@FILE` takes only the ids that FILE lists.
import { readFileSync } from "node:fs";
import { fail } from "../src/cli/report.ts";
import { GENRES } from "../src/document/document.ts";
import { genreOf } from "../src/genre/genre.ts";
import { readDocuments } from "../src/run/documents.ts";

console.log(`| Texts | Genre | Count | ${GENRES.map((genre) => `Called ${genre}`).join(" | ")} |`);
console.log(`|${"---|".repeat(3 + GENRES.length)}`);
for (const argument of process.argv.slice(2)) {
  const [, stated, path, list] = /^(?:(\w+)=)?(.+?)(?:@(.+))?$/.exec(argument) ?? [];
  const inputs = list
    ? readFileSync(list, "utf8")
        .match(/\S+/g)
        ?.map((id) => `${path}/${id}.txt`)
    : [path];
  const called = new Map<string | undefined, string[]>();
  for await (const { text, labels } of readDocuments(inputs ?? [], { onError: fail })) {
    const [right, genre] = [stated ?? labels?.genre, genreOf({ text, meta: {} })];
    if (genre && !called.get(right)?.push(genre)) called.set(right, [genre]);
  }
  for (const [right, genres] of called) {
    const counts = GENRES.map((genre) => genres.filter((one) => one === genre).length);
    console.log(`| ${[path, right, genres.length, ...counts].join(" | ")} |`);
  }
}
