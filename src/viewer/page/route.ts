import { useEffect, useMemo, useState } from "preact/hooks";
import { type Arrangement, arrangementIn, fieldsOf } from "./list/arrangement.ts";

/** The address's fragment names the view and the list's state, so that Back, reload and bookmarks work, also in a file. */
export interface Route {
  id?: string;
  print: boolean;
  /** The view that compares drafts, with what is chosen in it. */
  drafts?: DraftsChoice;
  arrangement: Arrangement;
  /** It adds no step to the history, or Back would go through a search letter by letter. */
  arrange(arrangement: Arrangement): void;
}

/** The keys of two rounds of drafts, and the earlier id of the one pair that is shown. */
export type DraftsChoice = Partial<Record<"earlier" | "later" | "pair", string>>;

export function linkTo(id: string): string {
  return linkToView(["document", id]);
}

export function linkToList(): string {
  return linkToView();
}

export function linkToPrint(): string {
  return linkToView(["print", ""]);
}

export function linkToDrafts(choice: DraftsChoice = {}): string {
  return linkToView(["drafts", ""], ...Object.entries(choice).filter(([, value]) => value));
}

/** Every link takes the list's state along. */
function linkToView(...view: [string, string][]): string {
  return `#${new URLSearchParams([...fieldsOf(arrangementIn(new URLSearchParams(location.hash.slice(1)))), ...view])}`;
}

export function useRoute(): Route {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return useMemo(() => {
    const fields = new URLSearchParams(hash.slice(1));
    return {
      id: fields.get("document") ?? undefined,
      print: fields.has("print"),
      drafts: fields.has("drafts") ? Object.fromEntries(fields) : undefined,
      arrangement: arrangementIn(fields),
      arrange(arrangement) {
        const next = `#${new URLSearchParams(fieldsOf(arrangement))}`;
        setHash(next);
        history.replaceState(null, "", next);
      },
    };
  }, [hash]);
}
