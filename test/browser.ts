import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The browser that `CHROMIUM` names, else the first on the PATH. Playwright turns off its background networking. */
export function launchChromium(): Promise<Browser> {
  const { CHROMIUM, PATH = "" } = process.env;
  const candidates = CHROMIUM ? [CHROMIUM] : NAMES.flatMap((name) => PATH.split(delimiter).map((at) => join(at, name)));
  const executablePath = candidates.find((path) => existsSync(path));
  if (!executablePath) {
    throw new Error(
      `The viewer's tests need Chromium, and ${CHROMIUM ? `${CHROMIUM} does not exist` : "none is on the PATH"}. ` +
        "Install it (on Debian: apt-get install chromium), or set CHROMIUM to the path of Chrome or Chromium.",
    );
  }
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-lcd-text", "--disable-quic"] });
}
