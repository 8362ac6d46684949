import type { ComponentChildren, VNode } from "preact";
import type * as api from "../../../server/api.ts";
import { counted } from "../names.ts";
import { Lines } from "../problem.tsx";

interface CountsProps {
  counts: api.Counts;
  failures: readonly string[];
  /** Beneath the failures, if there are any. */
  children?: ComponentChildren;
}

/** What became of all that was added, above a workspace's list and a report's alike. */
export function Counts({ counts, failures, children }: CountsProps): VNode | null {
  const { read, mined, withoutAbstract, notEnglish, scanned, duplicates, merged, failed } = counts;
  if (read + failed === 0) return null;
  const number = (count: number): string => count.toLocaleString("en");
  const parts = [
    `${number(mined)} mined`,
    withoutAbstract > 0 && `${number(withoutAbstract)} without an abstract`,
    notEnglish > 0 && `${number(notEnglish)} not in English`,
    scanned > 0 && `${number(scanned)} scanned`,
    duplicates > 0 && `${number(duplicates)} marked as duplicate`,
  ];
  const others = [merged > 0 && `${counted(merged, "duplicate")} merged`, `${number(failed)} failed`];
  return (
    <section class="counts" aria-label="Counts">
      <p class="note">{`${counted(read, "document")}: ${parts.filter(Boolean).join(", ")}. ${others.filter(Boolean).join(", ")}.`}</p>
      <Lines title={`${counted(failed, "input")} could not be read or mined`} lines={failures} />
      {failed > 0 && children}
    </section>
  );
}
