import { wordSet } from "./words.ts";

const ENGLISH = wordSet(`
  the of and to that with for was were is are be been by this these those from which have has had not or at it its
  we our they their than but between after among should would can may there you because who what when`);

/** Function words of other languages in Latin script, less those that English prose, names or units also use. */
const FOREIGN = wordSet(`
  der das und ist sind wurde wurden nicht mit von bei für auf eine einer einem einen ein dem den im zu zur zum sich
  nach auch oder werden durch dass als aus es wir
  le les des du une est sont été dans pour avec sur au aux qui que ce cette ces pas ont chez nous être à de la en un
  el los las del una por con para se fue fueron más como entre sus este esta y
  os da dos uma não com foi foram em na nos são ao é
  il di che della delle dei degli nel nella sono gli è stato stati più alla
  het een van zijn werd werden niet voor bij naar ook te dat op
  och att är som för på av med inte det og er af til ikke ble blev har
  się nie jest oraz przez od że były w z je ve byl bylo jsou pro ze su
  bir bu ile için olarak olan daha dan yang dengan untuk pada dari ini adalah tidak dalam
  și în cu din este că pe az és hogy nem egy volt ja oli että ovat sekä và của các là có được trong cho`);

/** Enough to tell by. */
const SAMPLE_LENGTH = 20_000;

/** False only for a text that is clearly in another language: a short one, or one of names and numbers, passes. */
export function isEnglish(text: string): boolean {
  const sample = text.slice(0, SAMPLE_LENGTH).normalize();
  const latin = sample.match(/\p{Script=Latin}/gu)?.length ?? 0;
  // Greek letters are symbols unless they make words. A Chinese, Japanese or Korean character says as much as three letters.
  const otherScripts = sample.match(/[^\P{L}\p{Script=Latin}]{2,}/gu)?.join("") ?? "";
  const weight = otherScripts.length + 2 * (otherScripts.match(/[\u3040-\u9FFF\uAC00-\uD7AF]/g)?.length ?? 0);
  if (weight >= 20 && weight > latin) return false;

  // A word in capitals is an abbreviation more often than not: "OS", "DES", "AV".
  const words = (sample.match(/\p{L}+/gu) ?? [])
    .filter((word) => /\p{Ll}/u.test(word))
    .map((word) => word.toLowerCase());
  const english = words.filter((word) => ENGLISH.has(word)).length;
  const foreign = words.filter((word) => FOREIGN.has(word));
  if (new Set(foreign).size >= 4 && foreign.length > 3 * english && foreign.length > 0.1 * words.length) return false;
  // Finnish, Turkish and their like have few function words, but many letters that English lacks.
  const accented = words.filter((word) => word.length > 3 && /[\u00DF-\u024F\u1E00-\u1EFF]/.test(word)).length;
  return !(words.length >= 15 && english < 0.04 * words.length && accented > 0.15 * words.length);
}
