// The report and the served page in real Chromium. The subjects run as one file, so as to share one browser.
import { afterAll, describe } from "vitest";
import { closeBrowser } from "./viewing.ts";

afterAll(closeBrowser);

describe("a report", () => import("./viewer/report.ts"));
describe("the list", () => import("./viewer/list.ts"));
describe("correcting", () => import("./viewer/correcting.ts"));
describe("an essay's elements", () => import("./viewer/elements.ts"));
describe("adding documents", () => import("./viewer/intake.ts"));
describe("drafts", () => import("./viewer/drafts.ts"));
