import type { Look } from "./styled-text.ts";

/** A style of DOCX or ODT. It has only the keys that it sets. */
export interface Style extends Look {
  name?: string;
  /** The depth in the outline that it gives a paragraph, from 1. 0 is running text. */
  level?: number;
  /** The id of the style that it is based on. */
  parent?: string;
}

/** No writer's chain of styles is this long, but a damaged file's may be a circle. */
const LONGEST_CHAIN = 30;

/** A style with all that it inherits. An id that the file lacks sets nothing. */
export function inherited(styles: ReadonlyMap<string, Style>, id: string | undefined, depth = 0): Style {
  const style = id === undefined || depth > LONGEST_CHAIN ? undefined : styles.get(id);
  return style ? { ...inherited(styles, style.parent, depth + 1), ...style } : {};
}

/** Without the keys that are not set, which would hide a parent's. */
export function onlySet(style: Style): Style {
  return Object.fromEntries(Object.entries(style).filter(([, value]) => value !== undefined));
}
