import type { FunctionComponent, VNode } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { Collection } from "./collection.ts";
import { CompareDrafts } from "./drafts/compare-drafts.tsx";
import { Icon } from "./icon.tsx";
import { listOf } from "./list/list.ts";
import { Listing, type Slots } from "./list/listing.tsx";
import type { OpenProps } from "./reader.tsx";
import { linkTo, linkToList, useRoute } from "./route.ts";
import { Sheets } from "./sheets.tsx";
import { useAnswer } from "./use-answer.ts";

interface AppProps extends Slots {
  collection: Collection;
  /** The view of one document. */
  Open: FunctionComponent<OpenProps>;
  /** The id of a document that needs no list. */
  only?: string;
  /** It changes when the collection may have. */
  version?: number;
}

export function App({ collection, Open, only, version, ...slots }: AppProps): VNode {
  const route = useRoute();
  const id = only ?? route.id;
  const { arrangement, arrange } = route;
  const query = arrangement.query.trim();
  const found = useAnswer(() => collection.list(query), [query, version, id === undefined]);
  const list = useMemo(() => listOf(found.value ?? [], arrangement), [found.value, arrangement]);
  const { shown } = list;
  const ids = shown.map((summary) => summary.id);
  useLayoutEffect(() => {
    if (id === undefined) return undefined;
    // Back in the list, a person finds the row at which they left it.
    return () =>
      queueMicrotask(() => document.querySelector<HTMLElement>(`td a[data-id="${CSS.escape(id)}"]`)?.focus());
  }, [id]);
  const navigation = only === undefined && <Navigation ids={ids} id={id} />;
  if (id !== undefined) return <Open key={id} {...{ id, collection, navigation }} />;
  if (route.drafts) return <CompareDrafts {...{ collection, navigation, version }} choice={route.drafts} />;
  if (route.print) {
    return (
      <Sheets {...{ collection, navigation }} ids={shown.flatMap((summary) => (summary.essay ? summary.id : []))} />
    );
  }
  return <Listing {...{ collection, found, list, arrangement, arrange }} {...slots} />;
}

/** Back to the list, and along it as it is searched, filtered and sorted. */
function Navigation({ ids, id }: { ids: string[]; id?: string }): VNode {
  const place = id === undefined ? -1 : ids.indexOf(id);
  const step = (to: string | undefined, icon: "left" | "right", label: string): VNode =>
    to === undefined ? (
      <span class="button square off">
        <Icon name={icon} />
      </span>
    ) : (
      <a class="button square" href={linkTo(to)} aria-label={label} title={label}>
        <Icon name={icon} />
      </a>
    );
  return (
    <nav class="row" aria-label="Documents">
      <a href={linkToList()}>Documents</a>
      {place >= 0 && ids.length > 1 && (
        <span class="stepper">
          {step(ids[place - 1], "left", "Previous document")}
          <span class="word">{`${(place + 1).toLocaleString("en")} of ${ids.length.toLocaleString("en")}`}</span>
          {step(ids[place + 1], "right", "Next document")}
        </span>
      )}
    </nav>
  );
}
