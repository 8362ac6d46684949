// How the corpus formats start. These tests run on every input, so they stand apart from the readers.
import { open } from "node:fs/promises";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";

/** AIF, xAIF or OVA's JSON. Our own documents have their keys before any field that passes through. */
export function isAif(head: string): boolean {
  const first = /"(?:(schema|components)"\s*:|(?:AIF|aif)"\s*:\s*\{|(?:nodes|edges|locutions)"\s*:\s*\[)/.exec(head);
  const hasAifKey = /"(?:AIF|aif|nodeID|fromID|locutions|participants|participantID)"\s*:/.test(head);
  return /^\s*\{/.test(head) && first !== null && first[1] === undefined && hasAifKey;
}

/** Whether a file is a map that another program saved, and so may have its text beside it. */
export async function isForeignAif(path: string): Promise<boolean> {
  const head = await headOf(path);
  return isAif(head) && !/"argmine"\s*:/.test(head);
}

/** The start of a file, or nothing if it cannot be read. */
export async function headOf(path: string): Promise<string> {
  const file = await open(path).catch(() => undefined);
  const start = await file?.read().catch(() => undefined);
  await file?.close();
  return start ? legacyHookDecode(start.buffer.subarray(0, start.bytesRead)) : "";
}

/** Other tools also name their files `.ann.json`. */
export function isCdcp(head: string): boolean {
  return /"(?:prop_offsets|prop_labels|evidences|reasons)"\s*:/.test(head);
}

export function isMicrotext(head: string): boolean {
  return /^\s*(?:<[?!][^<>]*>\s*){0,3}<arggraph\b/.test(head);
}

export function isSciarg(head: string): boolean {
  const names = head.split(/[\r\n]/, 1)[0].split("\t");
  return ["doc_id", "adu_pos", "aty", "parent_pos", "afu", "text"].every((name) => names.includes(name));
}

/** The first lines are each a token and a label, with or without an index and the two empty columns. */
export function isConll(head: string): boolean {
  const lines = head.split(/[\r\n]+/, 12).filter((line) => line.trim() !== "" && !line.startsWith("# "));
  const row = /^(?:\d[\d_]*\s+\S+(?:\s+_\s+_)?\s+|\S+\t)(?:O|[BI]-\S+)$/;
  // The last may be cut short.
  return lines.length > 1 && lines.slice(0, -1).every((line) => row.test(line.trim()));
}
