import { expect, test } from "vitest";
import { splitSentences } from "./sentences.ts";

// Each "|" is a break that must be found, and there must be no other.
test.each([
  "Mayer et al. (2020) labelled trials. |Stab et al. [12] labelled essays.",
  "It was shown by Okafor et al. |We repeat it.",
  "Mice lacked kinase A. |They lived 5 +/- 2 days.",
  "Rates were 4% vs. 6.3% (d = .72; Fig. 2). |p53 rose in smokers.[3,4] |We stopped.",
  "Tea is popular.1,2 |Coffee is too.³ |Cocoa is not.(4) |Milk is.",
  "Levels fell. |mRNA rose. |β-blockers did nothing. |45 women left.",
  "We compared tea vs. Coffee, e.g. Arabica, in approx. 40 homes (no. 3 to no. 42).",
  "See Fig. 3 and Eq. 4. |The answer was no. |Nobody minded.",
  "All lacked vitamin D. |Fractures were common in groups A and B. |Falls were not.",
  "Dr. Lind met John F. Kennedy and J. R. Smith in St. Louis.",
  "We grew E. coli and Candida spp. in broth. |S. aureus died.",
  "We found resistant E. Coli and Staph. aureus. |All lacked vitamin D. |Tuberculosis was common.",
  "It ran in the U.S. |We asked the U.S. Army for help.",
  "They took 5 mg b.i.d. for a week, then 2 mg i.v. |Nausea was rare.",
  "Pain fell (P =. 004) by 1. 4% and the ratio was 0. 92 overall.",
  "Enrolment closed in 2019. |120 women took part until day 14. |30 women left.",
  "The dose was raised (it was low. Nobody objected) in May. |It worked.",
  "Pain fell.|Sleep improved (n = 4).|The rest did not.",
  "See ClinicalTrials.gov, www.Example.org or ClinicalTrials. gov for more.",
  'She asked "Why?" and left. |"Stay." |He did not! |Why not? |Nobody knows.',
  "cars are loud. |they also smell. |buses are better. |large towns need them.",
  "cultures of candida spp. grew in the jar. |to see why we left it a day. |the lid fell off.",
  "i ride a bus. |kids hate it. |why? |buses leave at 7 a.m. when it is dark.|we want a car . |mr. oak said no. |fine.",
  "e. coli was seen in 2019. |rates rose 4% vs. 6% in the u.s. army, e.g. in fig. 2 of oak et al. and ours.",
  "I have no car. |we walk a lot. |rain is bad. |My mum says so... and she knows.",
  "Seeds were kept at room temp. for a day in dil. acid, and 5 mg. were added.",
  "1. Tea was brewed. |2. It was drunk.",
  "茶は体に良い。|よく眠れる。",
])("%s", (marked) => {
  const text = marked.replaceAll("|", "");
  const found = splitSentences(text).map(({ start, end }) => text.slice(start, end));
  expect(found).toEqual(marked.split("|").map((sentence) => sentence.trim()));
});

test("finds every break of a paragraph longer than the segmenter's window", () => {
  const sentences = Array.from({ length: 900 }, (_, i) => `Tea ${"very ".repeat(i % 7)}often helps.`);
  const text = sentences.join(" ");
  expect(splitSentences(text).map(({ start, end }) => text.slice(start, end))).toEqual(sentences);
});
