/** What the spellings of one label have in common: "Study design", "study_design" and "STUDY-DESIGN" share a key. */
export function labelKey(label: string): string {
  return label
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\p{Cf}|[.:]\s*$/gu, "")
    .trim()
    .replace(/[\s_-]+/g, "-");
}
