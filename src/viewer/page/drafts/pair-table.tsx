import type { VNode } from "preact";
import { changeCounts, pairName, questionCounts } from "../../../present/drafts.ts";
import type { Comparison } from "../../../review/drafts/comparison.ts";

interface PairTableProps {
  pairs: Comparison[];
  /** By the id of the earlier draft. */
  linkOf(id: string): string;
}

export function PairTable({ pairs, linkOf }: PairTableProps): VNode {
  return (
    <table class="pairs">
      <thead>
        <tr>
          {["Essay", "Thesis", "Changes", "Questions"].map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {pairs.map((pair) => (
          <tr key={pair.earlier.id}>
            <td>
              <a href={linkOf(pair.earlier.id)}>{pairName(pair)}</a>
            </td>
            <td>{thesisWord(pair)}</td>
            <td>{changeCounts(pair.changes) || "none"}</td>
            <td>{questionCounts(pair.questions) || "none"}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function thesisWord({ changes, keptThesis }: Comparison): string {
  const kinds = new Set(changes.flatMap(({ part, kind }) => (part === "position" ? kind : [])));
  if (kinds.size === 0) return keptThesis ? "kept" : "none found";
  return kinds.size === 1 ? [...kinds][0] : "changed";
}
