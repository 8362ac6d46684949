// What a teacher can choose to compare: the essays that came in one folder or one file, or a single essay.
import type { Summary } from "../../../present/summary.ts";
import { placesOf } from "../../../review/drafts/places.ts";
import { counted } from "../names.ts";

export interface Round {
  key: string;
  name: string;
  ids: string[];
}

export interface Rounds {
  groups: Round[];
  singles: Round[];
}

/** A draft that was not taken for an essay still belongs to its folder. The groups are in the order of their names. */
export function roundsOf(summaries: readonly Summary[]): Rounds {
  const files = placesOf(summaries.map(({ source }) => [source]));
  const placeOf = ({ source = "" }: Summary): string =>
    (files.get(source)?.length ?? 0) > 1 ? source : source.replace(/[/\\]?[^/\\]*$/, "");
  const groups = [...placesOf(summaries.map((summary) => [placeOf(summary)]))]
    .filter(([, members]) => members.some((index) => summaries[index].essay))
    .sort(
      ([a], [b]) => Number(/final/i.test(a)) - Number(/final/i.test(b)) || a.localeCompare(b, "en", { numeric: true }),
    )
    .map(([place, members]) => ({
      key: `in:${place}`,
      name: `${place || "In no folder"} (${counted(members.length, "essay")})`,
      ids: members.map((index) => summaries[index].id),
    }));
  const singles = summaries
    .filter(({ essay }) => essay)
    .map(({ id, source }) => ({
      key: `id:${id}`,
      name: source && files.get(source)?.length === 1 ? source : id,
      ids: [id],
    }));
  return { groups: groups.length > 1 ? groups : [], singles };
}

/** What is compared before anything is chosen: the last two groups, or the only two essays. */
export function firstChoice({ groups, singles }: Rounds): Round[] {
  return singles.length === 2 ? singles : groups.slice(-2);
}
