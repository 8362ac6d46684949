// The ways in which students lay out one and the same essay.

/** Breaks a paragraph as an editor does. `measure` gives a line's width, which in most fonts is not its length. */
export function wrapped(paragraph: string, width: number, measure = (line: string) => line.length): string {
  const lines = [];
  let line = "";
  for (const word of paragraph.split(/(?<=\S) +/)) {
    if (line && measure(`${line} ${word}`) > width) {
      lines.push(line);
      line = word;
    } else line = line ? `${line} ${word}` : word;
  }
  return [...lines, line].join("\n");
}

const withTabs = (line: string) => line.replace("\t", " ".repeat(8)).length;
const inProportionalType = (line: string) =>
  [...line].reduce((sum, letter) => sum + (/[ iljtfr.,']/.test(letter) ? 0.6 : /[mwA-Z]/.test(letter) ? 1.6 : 1.1), 0);

export const BODIES: Record<string, (paragraphs: string[]) => string> = {
  "blank lines": (all) => all.join("\n\n"),
  "a line each": (all) => all.join("\r\n"),
  tabs: (all) => all.map((one) => `\t${one}`).join("\n"),
  "two spaces after a stop": (all) => all.map((one) => one.replaceAll(". ", ".  ")).join("\n \n\n"),
  "wraps and blank lines": (all) => all.map((one) => wrapped(one, 72)).join("\n\n"),
  "wraps and indents": (all) => all.map((one) => wrapped(`     ${one}`, 65)).join("\n"),
  "wraps and tabs": (all) => all.map((one) => wrapped(`\t${one}`, 80, withTabs)).join("\n"),
  "wraps, and indents after the first": (all) => all.map((one, i) => wrapped(i ? `   ${one}` : one, 70)).join("\n"),
  "ragged wraps and blank lines": (all) => all.map((one) => wrapped(one, 80, inProportionalType)).join("\n\n"),
  "ragged wraps and indents": (all) => all.map((one) => wrapped(`    ${one}`, 80, inProportionalType)).join("\n"),
  "double spacing and indents": (all) =>
    all.map((one) => wrapped(`    ${one}`, 75).replaceAll("\n", "\n\n")).join("\n\n"),
  "double spacing and wider gaps": (all) =>
    all.map((one) => wrapped(one, 75).replaceAll("\n", "\n\n")).join("\n\n\n\n"),
};

export const TOPS = [
  "",
  "Starting later\n",
  "Student Name\nMs. Teacher\nEnglish 101\n14 October 2024\nSchools should start later\n",
  "Student N.\nPeriod 3\nOct. 14, 2024\n\nLet Us Sleep!\n\n",
  "Name: student name\nSubject: English\nClass: 9b\nTeacher: Dr. T.\nDate: 14/10/24\nID: 0042\nEssay #2\n\nSleep\n\n",
  "NAME: STUDENT NAME     DATE: 10/14\nPrompt: Should school start later? Give reasons for your answer.\n",
  "Name, Student\n14.10.2024.\n",
];

export const TAILS = [
  "",
  "\nWord count: 312",
  "\n\n(312 words)\n",
  '\nWorks Cited\nSleep Council. "Teenagers need more sleep." Rest, 2019, pp. 4-9.\nWhy We Should Rest. Leaf Press.\n',
  "\n\nWords: 1,312\n\nSources:\n- https://example.org/sleep\n- Schools are too early. A talk that I heard.\n",
  "\n\nReferences\n\nSleep Council. (2019). Teenagers should sleep more. Rest, 4(2), 4-9.\n\n312 words",
];
