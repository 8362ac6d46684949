/** An XML element. Its name has no namespace prefix. */
export interface Element {
  name: string;
  attributes: Record<string, string | undefined>;
  children: (Element | string)[];
}

export function childrenOf(element: Element | undefined): Element[] {
  return element?.children.filter((child) => typeof child !== "string") ?? [];
}

/** The elements at a path of names below this one, such as `Journal/Title`. */
export function findAll(element: Element | undefined, path: string): Element[] {
  let found = element ? [element] : [];
  for (const step of path.split("/")) found = found.flatMap(childrenOf).filter(({ name }) => name === step);
  return found;
}

/** The first element at the first of these paths that leads to one. */
export function find(element: Element | undefined, ...paths: string[]): Element | undefined {
  return paths.flatMap((path) => findAll(element, path)).at(0);
}

/** The elements of a name at any depth, but not those inside each other. */
export function descendants(element: Element | undefined, name: string): Element[] {
  return childrenOf(element).flatMap((child) => (child.name === name ? [child] : descendants(child, name)));
}
