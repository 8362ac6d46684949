// A cell's style is the look of its row crossed with that of its content. The numbers point into the lists of STYLES.
const ROWS = {
  plain: { fill: 0, font: 0 },
  marked: { fill: 2, font: 0 },
  heading: { fill: 3, font: 1 },
  header: { fill: 4, font: 2 },
};

/** Number format 49 is text, so a cell that starts with `=` stays text even once it has been edited. 2 is `0.00`. */
const CONTENTS = {
  text: { format: 49, wrap: 1 },
  line: { format: 49, wrap: 0 },
  link: { format: 49, wrap: 1, font: 3 },
  count: { format: 0, wrap: 0 },
  decimal: { format: 2, wrap: 0 },
};

const ROW_NAMES = Object.keys(ROWS);
const CONTENT_NAMES = Object.keys(CONTENTS);

/** Style 0 is that of the cells outside the table. */
export function styleOf(row: keyof typeof ROWS, content: keyof typeof CONTENTS): number {
  return 1 + ROW_NAMES.indexOf(row) * CONTENT_NAMES.length + CONTENT_NAMES.indexOf(content);
}

const font = (colour: string, effect = ""): string =>
  `<font>${effect}<sz val="11"/><color rgb="FF${colour}"/><name val="Calibri"/><family val="2"/></font>`;
const solid = (colour: string): string =>
  `<fill><patternFill patternType="solid"><fgColor rgb="FF${colour}"/></patternFill></fill>`;
const list = (name: string, items: string[]): string => `<${name} count="${items.length}">${items.join("")}</${name}>`;
const side = (name: string): string => `<${name} style="thin"><color rgb="FFD0D5DB"/></${name}>`;

const NORMAL = '<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>';

const cellFormats = Object.values(ROWS).flatMap((row) =>
  Object.values(CONTENTS).map((content) => {
    const { format, font, fill, wrap } = { ...row, ...content };
    const applied = ["NumberFormat", "Font", "Fill", "Border", "Alignment"].map((part) => `apply${part}="1"`).join(" ");
    const alignment = `<alignment horizontal="left" vertical="top" indent="1" wrapText="${wrap}"/>`;
    return `<xf numFmtId="${format}" fontId="${font}" fillId="${fill}" borderId="1" xfId="0" ${applied}>${alignment}</xf>`;
  }),
);

export const STYLES = [
  list("fonts", [font("000000"), font("000000", "<b/>"), font("FFFFFF", "<b/>"), font("0563C1", "<u/>")]),
  // Excel takes the first two fills to be these, whatever a file says.
  list("fills", [
    ...["none", "gray125"].map((pattern) => `<fill><patternFill patternType="${pattern}"/></fill>`),
    ...["FFF2CC", "E4EAF2", "1F3A5F"].map(solid),
  ]),
  list("borders", ["<border/>", `<border>${["left", "right", "top", "bottom"].map(side).join("")}</border>`]),
  list("cellStyleXfs", [NORMAL]),
  list("cellXfs", [NORMAL, ...cellFormats]),
  list("cellStyles", ['<cellStyle name="Normal" xfId="0" builtinId="0"/>']),
].join("");
