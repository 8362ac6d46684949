import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

/**
 * The browser that `CHROMIUM` names, else Playwright's own, else one on the PATH. Chromium comes last, as Ubuntu's is a
 * snap. Playwright turns off its background networking.
 */
export function launchChromium(): Promise<Browser> {
  const names = ["google-chrome", "google-chrome-stable", "chromium", "chromium-browser"];
  const executablePath = browserPath("Chromium", [chromium.executablePath(), ...onPath(names)]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-lcd-text", "--disable-quic"] });
}

/** The browser that `FIREFOX` names, else one on the PATH. */
export function firefoxPath(): string {
  return browserPath("Firefox", onPath(["firefox-esr", "firefox"]));
}

function onPath(names: string[]): string[] {
  return names.flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)));
}

function browserPath(browser: string, candidates: string[]): string {
  const variable = browser.toUpperCase();
  const named = process.env[variable];
  const found = (named ? [named] : candidates).find((path) => existsSync(path));
  if (found) return found;
  throw new Error(
    `The viewer's tests need ${browser}, and ${named ? `${named} does not exist` : "none is on the PATH"}. ` +
      `Run test/install-programs.sh, or set ${variable} to the path of its executable.`,
  );
}
