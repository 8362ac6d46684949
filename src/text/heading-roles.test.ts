import { expect, test } from "vitest";
import { roleOfHeading } from "./heading-roles.ts";

test.each([
  ["background", "AIM(S):|Background/objectives|Importance|Statement of the problem"],
  ["method", "Design, Setting, and Participants|Main outcome measures|Methods and analysis|Data sources"],
  ["result", "Principal findings|RESULTS.|Data synthesis"],
  ["conclusion", "Authors' conclusions|Conclusions and clinical importance|Interpretation"],
  ["other", "Trial registration|Funding sources|Key words"],
  [undefined, "Methods and results|Results and discussion|Abstract|Key points"],
])("%s", (role, headings) => {
  for (const heading of headings.split("|")) expect(roleOfHeading(heading), heading).toBe(role);
});
