import { placeOf } from "../../run/mine-in-order.ts";
import { Tally } from "../../run/tally.ts";
import type { Counts } from "../api.ts";
import { type Listing, standingIn } from "./catalogue.ts";
import type { Failure } from "./failures.ts";

/** What the list and every download say of a workspace as a whole. */
export interface Account {
  counts: Counts;
  failures: string[];
}

export function accountOf(listing: Listing, unreadable: readonly Failure[]): Account {
  const tally = new Tally();
  const failures = unreadable.map(({ message }) => message);
  for (const { card } of listing.rows) {
    const { id } = card.summary;
    const document = standingIn(listing, card);
    tally.add(document);
    if (document.flags?.includes("failed"))
      failures.push(`${placeOf({ id, ...document })}: could not be mined. Add it again.`);
  }
  failures.push(...listing.damaged);
  return { counts: { ...tally.counts, failed: failures.length }, failures };
}
