import { BATCH_TYPE, unpacked } from "../../../formats/report/packing.ts";

// What this report holds.
const batches = [...document.querySelectorAll(`script[type="${BATCH_TYPE}"]`)].map((element) => {
  element.remove();
  return unpacked(element.textContent ?? "");
});

export const ITEMS = new Map(batches.flatMap(({ items }) => items).map((item) => [item.document.id, item]));
export const FAILURES = batches.flatMap(({ failures }) => failures);
export const UNREAD = batches.flatMap(({ unread }) => unread ?? []);

/** The page without its documents, before anything is drawn on it. */
export const OPENING = `<!doctype html><html lang="en">${document.head.outerHTML}<body>${document.body.innerHTML}`;
