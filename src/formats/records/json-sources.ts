// The records of services whose JSON is nested, as flat ones under the usual headers.

export type Json = Record<string, unknown>;

export function flatRecord(value: Json): Json {
  if ("protocolSection" in value) return trialRecord(value.protocolSection);
  if ("abstract_inverted_index" in value || "authorships" in value) return openAlexRecord(value);
  return withSections(value);
}

/** A study of ClinicalTrials.gov. The names are those of its CSV export. */
function trialRecord(protocol: unknown): Json {
  const number = at(protocol, "identificationModule.nctId");
  const summary = at(protocol, "descriptionModule.briefSummary", "descriptionModule.detailedDescription");
  return {
    id: number,
    "NCT Number": number,
    title: at(protocol, "identificationModule.briefTitle", "identificationModule.officialTitle"),
    // Its texts are Markdown, in which signs such as < and * are escaped.
    abstract: typeof summary === "string" ? summary.replace(/\\([^\w\s]|_)/g, "$1") : "",
    year: String(at(protocol, "statusModule.studyFirstPostDateStruct.date") ?? "").slice(0, 4),
    "Study Status": at(protocol, "statusModule.overallStatus"),
    "Study Type": at(protocol, "designModule.studyType"),
    Sponsor: at(protocol, "sponsorCollaboratorsModule.leadSponsor.name"),
  };
}

function openAlexRecord(work: Json): Json {
  const { abstract_inverted_index: index, authorships, ...rest } = work;
  return {
    ...rest,
    id: typeof work.id === "string" ? work.id.replace("https://openalex.org/", "") : work.id,
    abstract: work.abstract || wordsInOrder(index),
    authors: [authorships].flat().map((one) => at(one, "author.display_name", "raw_author_name")),
    journal: at(work, "primary_location.source.display_name", "host_venue.display_name", "journal"),
    pmid: at(work, "ids.pmid", "pmid"),
  };
}

/** OpenAlex gives each word of an abstract with its places: `{ "Tea": [0], "helps.": [1] }`. */
function wordsInOrder(index: unknown): string {
  if (typeof index !== "object" || index === null) return "";
  return Object.entries(index)
    .flatMap(([word, places]) => [places].flat().map((place) => ({ word, place: Number(place) })))
    .sort((a, b) => a.place - b.place)
    .map(({ word }) => word)
    .join(" ");
}

/** The value at the first of these paths of keys that leads to one. */
export function at(value: unknown, ...paths: string[]): unknown {
  const step = (parent: unknown, key: string): unknown => (parent as Json | undefined)?.[key];
  return paths.map((path) => path.split(".").reduce(step, value)).find(Boolean);
}

/** An abstract may come as a list of sections, each with a text and perhaps a heading, under either key. */
function withSections(value: Json): Json {
  const { sections, ...rest } = value;
  const list = rest.abstract ?? sections;
  if (!Array.isArray(list) || "text" in rest || !list.every((section) => typeof section?.text === "string"))
    return value;
  const lines = list.map(({ heading, label, title, text }) => {
    const name = String(heading ?? label ?? title ?? "")
      .trim()
      .replace(/^\[(.*)\]$|[:.—]$/, "$1");
    return /^(?:abstract|unlabell?ed)?$/i.test(name) ? text : `${name}: ${text}`;
  });
  return { ...(list === sections ? rest : value), abstract: lines.join("\n") };
}
