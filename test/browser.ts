import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

/**
 * The browser that `CHROMIUM` names, else Playwright's own, else one on the PATH. Chromium comes last, as Ubuntu's is a
 * snap. Playwright turns off its background networking.
 */
export function launchChromium(): Promise<Browser> {
  const names = ["google-chrome", "google-chrome-stable", "chromium", "chromium-browser"];
  const { CHROMIUM } = process.env;
  const candidates = CHROMIUM ? [CHROMIUM] : [chromium.executablePath(), ...names.flatMap(onPath)];
  const executablePath = candidates.find((path) => existsSync(path));
  if (!executablePath) {
    throw new Error(
      `The viewer's tests need Chromium, and ${CHROMIUM ? `${CHROMIUM} does not exist` : "none is on the PATH"}. ` +
        "Run test/install-programs.sh, or set CHROMIUM to the path of Chrome or Chromium.",
    );
  }
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-lcd-text", "--disable-quic"] });
}

/** The browser that `FIREFOX` names, else Debian's. Ubuntu's is a snap, which cannot open the tests' files. */
export function firefoxPath(): string | undefined {
  return process.env.FIREFOX || onPath("firefox-esr").find((path) => existsSync(path));
}

function onPath(name: string): string[] {
  return (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
}
