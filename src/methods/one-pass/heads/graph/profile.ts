import { z } from "zod";
import type { Document } from "../../../../document/document.ts";
import { countsOf, type Standing } from "../../../corpus-counts.ts";

/** What was counted in a corpus. The last three are constraints, which mining enforces. */
export const Profile = z.object({
  /** The types that links usually point at. */
  claimTypes: z.array(z.string()),
  /** Most texts have several paragraphs, so a span's paragraph is worth learning from. */
  paragraphs: z.boolean(),
  /** No link leaves its paragraph. */
  linksStayInParagraph: z.boolean(),
  /** No component points at two others. */
  oneParent: z.boolean(),
  /** The types of which every component points at something. */
  linkedTypes: z.array(z.string()),
});
export type Profile = z.infer<typeof Profile>;

/** A constraint is enforced only when this many cases show no exception. */
const EVIDENCE = 200;
const SHIPPED_CLAIM_TYPES = ["claim", "major-claim"];

/** A constraint of the `earlier` model, which training goes on from, needs no new evidence: it lasts until an exception. */
export function profileOf(documents: readonly Document[], types: readonly string[], earlier?: Profile): Profile {
  const { paragraphs, components } = countsOf(documents);
  const pointedAt = (all: Standing[]): number => all.filter((one) => one.pointedAt).length / all.length;
  const always = (all: Standing[], test: (one: Standing) => boolean, known = false): boolean =>
    (known || all.length >= EVIDENCE) && all.every(test);
  const ofType = (type: string): Standing[] => components.filter((one) => one.type === type);
  const sources = components.filter((one) => one.parents > 0);
  return {
    claimTypes: types.filter(
      (type) => SHIPPED_CLAIM_TYPES.includes(type) || pointedAt(ofType(type)) > pointedAt(components),
    ),
    paragraphs,
    linksStayInParagraph: paragraphs && always(sources, (one) => !one.leaves, earlier?.linksStayInParagraph),
    oneParent: always(sources, (one) => one.parents === 1, earlier?.oneParent),
    linkedTypes: types.filter((type) =>
      always(ofType(type), (one) => one.parents > 0, earlier?.linkedTypes.includes(type)),
    ),
  };
}
