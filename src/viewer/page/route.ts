import { useEffect, useState } from "preact/hooks";

/** The address's fragment names the view, so that Back, reload and bookmarks work, also in a file. */
export interface Route {
  id?: string;
  print: boolean;
}

export const LIST = "#";
export const PRINT = "#print";

export function linkTo(id: string): string {
  return `#${new URLSearchParams({ document: id })}`;
}

export function useRoute(): Route {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = (): void => setHash(location.hash);
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  const fields = new URLSearchParams(hash.slice(1));
  return { id: fields.get("document") ?? undefined, print: fields.has("print") };
}
