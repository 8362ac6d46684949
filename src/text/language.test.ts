import { expect, test } from "vitest";
import { isEnglish } from "./language.ts";

test.each([
  "",
  "Tea helps.",
  "OS 12.3 vs 9.1 mo (HR 0.7, 95% CI 0.5-0.9); DES 4%, AV 2%, DA 3%; TNF-α, IL-1β, γδ T, αβ T, 5 μg.",
  "De la Cruz, van der Berg and Le Roux saw de novo growth in situ at the Hospital de la Paz.",
  'The sign said "der Hund ist nicht mit dem Ball", which is a poor reason to think that the dog was at fault.',
])("passes: %j", (text) => expect(isEnglish(text)).toBe(true));

test.each([
  "Der Tee wurde bei Patienten mit Schmerzen geprüft und ist nicht schlechter als eine Tablette.",
  "Le thé a été testé chez des patients qui ont mal, et la douleur est moindre dans ce groupe.",
  "El té se probó en pacientes con dolor y los resultados fueron mejores que con la pastilla.",
  "O chá foi testado em doentes com dor e os resultados não foram piores do que na pílula.",
  "Tutkimuksessa selvitettiin, lievittääkö vihreä tee nivelkipua iäkkäillä. Kipu väheni selvästi ryhmässä, joka sai teetä päivittäin kolmen kuukauden ajan.",
  "Чай проверяли у пациентов с болью, и боль уменьшилась.",
  "绿茶可以减轻关节疼痛，效果优于安慰剂（HR 0.7，95% CI）。",
])("is another language: %s", (text) => expect(isEnglish(text)).toBe(false));
