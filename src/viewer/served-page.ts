import { readFileSync } from "node:fs";

/** The page of `argmine serve`, whole: its script, styles, fonts and Content-Security-Policy are in it. */
export function servedPage(): string {
  // The same path leads there from src/ and from dist/.
  return readFileSync(new URL("../../dist/viewer/served.html", import.meta.url), "utf8");
}
