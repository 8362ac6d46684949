import { posix } from "node:path";
import { unzipSync } from "fflate";
import { FILE_LIMIT, tooLarge } from "../../../io/files.ts";
import { RELATIONSHIPS } from "../../sheets/xlsx-sheet.ts";
import { childrenOf, type Element } from "../../xml/elements.ts";
import { CONTENT_TYPES, contentTypeOf, packed, RELATIONSHIPS_NAMESPACE, TYPES_NAMESPACE } from "../archive.ts";
import { parsed, serialised } from "./xml-tree.ts";

/** The parts of a DOCX file. Those that are asked for can be changed, and all others stay byte for byte. */
export class Parts {
  /** The root of the part that holds the text. */
  readonly document: Element;
  readonly #files: Map<string, Uint8Array>;
  readonly #opened = new Map<string, Element>();
  readonly #main: string;
  /** What the types of relationships start with. A file in the strict form of the standard has another. */
  readonly #scheme: string;

  constructor(path: string, bytes: Uint8Array) {
    let size = 0;
    const files = unzipSync(bytes, {
      filter({ name, originalSize }) {
        size += originalSize;
        if (size > FILE_LIMIT.bytes) throw tooLarge(path, FILE_LIMIT);
        return !name.endsWith("/");
      },
    });
    this.#files = new Map(Object.entries(files));
    const { Type = `${RELATIONSHIPS}/officeDocument`, Target = "word/document.xml" } =
      relationshipIn(this.#relationshipsOf(""), "officeDocument")?.attributes ?? {};
    this.#scheme = Type.slice(0, Type.lastIndexOf("/"));
    this.#main = resolved("", Target);
    this.document = this.#open(this.#main, "<w:document/>");
  }

  /** Word refuses a file with macros under the ending `.docx`. */
  get hasMacros(): boolean {
    return childrenOf(this.#contentTypes()).some(({ attributes }) =>
      /macroEnabled.*main/.test(attributes.ContentType ?? ""),
    );
  }

  /** The root of a part such as `styles`, if the file has it. */
  find(kind: string): Element | undefined {
    const target = relationshipIn(this.#relationshipsOf(this.#main), kind)?.attributes.Target;
    return target === undefined ? undefined : this.#open(resolved(this.#main, target), this.#empty(kind));
  }

  findOrAdd(kind: "styles" | "comments"): Element {
    const found = this.find(kind);
    if (found) return found;
    const name = resolved(this.#main, `${kind}.xml`);
    const relationship = `<Relationship Id="argmine-${kind}" Type="${this.#scheme}/${kind}" Target="${kind}.xml"/>`;
    this.#relationshipsOf(this.#main).children.push(...parsed(relationship));
    const types = this.#contentTypes();
    const attributes = { PartName: `/${name}`, ContentType: contentTypeOf(kind) };
    if (!childrenOf(types).some((type) => type.attributes.PartName === attributes.PartName))
      types.children.push({ name: "Override", attributes, children: [] });
    return this.#open(name, this.#empty(kind));
  }

  packed(): Uint8Array {
    const changed = Array.from(this.#opened, ([name, root]): [string, string] => [name, serialised(root)]);
    return packed(new Map<string, string | Uint8Array>([...this.#files, ...changed]));
  }

  #empty(kind: string): string {
    return `<w:${kind} xmlns:w="${this.document.attributes["xmlns:w"]}"/>`;
  }

  #contentTypes(): Element {
    return this.#open(CONTENT_TYPES, `<Types xmlns="${TYPES_NAMESPACE}"/>`);
  }

  #relationshipsOf(part: string): Element {
    const name = resolved(part, `_rels/${posix.basename(part)}.rels`);
    return this.#open(name, `<Relationships xmlns="${RELATIONSHIPS_NAMESPACE}"/>`);
  }

  #open(name: string, ifMissing: string): Element {
    const bytes = this.#files.get(name);
    const root = this.#opened.get(name) ?? parsed(bytes ? new TextDecoder().decode(bytes) : ifMissing)[0];
    this.#opened.set(name, root);
    return root;
  }
}

function relationshipIn(relationships: Element, kind: string): Element | undefined {
  return childrenOf(relationships).find(({ attributes }) => attributes.Type?.endsWith(`/${kind}`));
}

/** The name of the part that another points at. */
function resolved(from: string, target: string): string {
  return posix.resolve("/", posix.dirname(from), target).slice(1);
}
