import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const NAMES = ["google-chrome", "google-chrome-stable", "chromium", "chromium-browser"];

/**
 * The browser that `CHROMIUM` names, else Playwright's own, else one on the PATH. Chromium comes last, as Ubuntu's is a
 * snap. Playwright turns off its background networking.
 */
export function launchChromium(): Promise<Browser> {
  const { CHROMIUM, PATH = "" } = process.env;
  const onPath = NAMES.flatMap((name) => PATH.split(delimiter).map((at) => join(at, name)));
  const candidates = CHROMIUM ? [CHROMIUM] : [chromium.executablePath(), ...onPath];
  const executablePath = candidates.find((path) => existsSync(path));
  if (!executablePath) {
    throw new Error(
      `The viewer's tests need Chromium, and ${CHROMIUM ? `${CHROMIUM} does not exist` : "none is on the PATH"}. ` +
        "Run test/install-programs.sh, or set CHROMIUM to the path of Chrome or Chromium.",
    );
  }
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-lcd-text", "--disable-quic"] });
}
