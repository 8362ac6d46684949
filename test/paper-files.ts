import { strToU8, zipSync } from "fflate";

/** A line of a PDF: its left edge, its baseline counted from the top of the page, its text and its type. */
export function at(x, y, text, { size = 10, bold = false } = {}) {
  const escaped = text.replace(/[()\\]/g, "\\$&").replaceAll("ﬁ", "\\256");
  return `BT /${bold ? "B" : "R"} ${size} Tf ${x} ${792 - y} Td (${escaped}) Tj ET`;
}

/** Lines one under another. Courier is 0.6 of its size wide, so lines of one length are justified. */
export function column(x, y, lines, { size = 10, leading = 1.2 * size } = {}) {
  return lines.map((line, i) => {
    const indent = line.length - line.trimStart().length;
    return at(x + 0.6 * size * indent, y + i * leading, line.trim(), { size });
  });
}

/** A PDF on letter paper. Each page is a list of drawing commands. */
export function pdf(pages, { info = "", trailer = "" } = {}) {
  const font = (name) => `<< /Type /Font /Subtype /Type1 /BaseFont /${name} >>`;
  const stream = (keys, data) => `<< ${keys} /Length ${data.length} >>\nstream\n${data}\nendstream`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, i) => `${7 + 2 * i} 0 R`).join(" ")}] >>`,
    font("Courier"),
    font("Courier-Bold"),
    `<< ${info} >>`,
    pages.flat(2).some((command) => command.endsWith("Do"))
      ? stream("/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8", "x")
      : "null",
    ...pages.flatMap((commands, i) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents ${8 + 2 * i} 0 R ` +
        "/Resources << /Font << /R 3 0 R /B 4 0 R >> /XObject << /Scan 6 0 R >> >> >>",
      stream("", commands.flat().join("\n")),
    ]),
  ];
  let file = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [i, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${i + 1} 0 obj\n${object}\nendobj\n`;
  }
  const keys = `/Size ${objects.length + 1} /Root 1 0 R /Info 5 0 R ${trailer}`;
  return Buffer.from(`${file}${table}trailer\n<< ${keys} >>\nstartxref\n${file.length}\n%%EOF\n`, "latin1");
}

export function run(text, properties = "") {
  return `<w:r><w:rPr>${properties}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
}

/** A paragraph of Word's, from plain text or from runs. */
export function paragraph(content, style) {
  const properties = style ? `<w:pPr><w:pStyle w:val="${style}"/></w:pPr>` : "";
  return `<w:p>${properties}${content.startsWith("<") ? content : run(content)}</w:p>`;
}

export function docx(body, level = 6, styles = "") {
  const namespaces =
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" ' +
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"';
  const xml = `<w:document ${namespaces}><w:body>${body.join("")}</w:body></w:document>`;
  const parts = { "word/document.xml": strToU8(xml) };
  if (styles) parts["word/styles.xml"] = strToU8(`<w:styles ${namespaces}>${styles}</w:styles>`);
  return Buffer.from(zipSync(parts, { level, mtime: "2020-01-02" }));
}

/** Each section's title and text. */
export function sectionsOf({ text, sections }) {
  return sections.map(({ title, start, end }) => [title, text.slice(start, end)]);
}
