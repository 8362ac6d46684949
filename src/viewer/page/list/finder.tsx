import type { VNode } from "preact";
import { GENRES } from "../../../document/document.ts";
import type { Summary } from "../../../present/summary.ts";
import { GENRE_NAMES } from "../names.ts";
import type { Arrangement } from "./arrangement.ts";
import { FILTERS } from "./filters.ts";
import { genreOf } from "./list.ts";

interface FinderProps {
  all: Summary[];
  arrangement: Arrangement;
  change(changes: Partial<Arrangement>): void;
}

/** The search, and a button with a count for each filter. Genres are offered where there are several. */
export function Finder({ all, arrangement: { query, filters, genre }, change }: FinderProps): VNode {
  const genres = GENRES.filter((one) => one === genre || all.some((row) => genreOf(row) === one));
  const ofGenre = all.filter((row) => !genre || genreOf(row) === genre);
  return (
    <search class="row">
      <input
        type="search"
        aria-label="Search"
        placeholder={'Search for words, a "phrase", a stem* or a DOI'}
        value={query}
        onInput={({ currentTarget }) => change({ query: currentTarget.value })}
      />
      {(genres.length > 1 || genre) &&
        genres.map((one) => (
          <Toggle
            key={one}
            label={GENRE_NAMES[one].many}
            count={all.filter((row) => genreOf(row) === one).length}
            isOn={one === genre}
            onToggle={() => change({ genre: one === genre ? undefined : one })}
          />
        ))}
      {Array.from(FILTERS, ([name, { label, keeps, always }]) => {
        const isOn = filters.includes(name);
        const count = ofGenre.filter(keeps).length;
        const onToggle = (): void =>
          change({ filters: isOn ? filters.filter((on) => on !== name) : [...filters, name] });
        return (always || count > 0 || isOn) && <Toggle key={name} {...{ label, count, isOn, onToggle }} />;
      })}
    </search>
  );
}

function Toggle(props: { label: string; count: number; isOn: boolean; onToggle(): void }): VNode {
  return (
    <button type="button" class="filter" aria-pressed={props.isOn} onClick={props.onToggle}>
      {props.label} <small>{props.count.toLocaleString("en")}</small>
    </button>
  );
}
