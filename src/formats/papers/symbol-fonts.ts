import { codePoint } from "dingbat-to-unicode";

/** Word processors also keep a symbol font's characters here, in Unicode's private area. */
export const PRIVATE_AREA = 0xf000;

/** "Symbol", "SymbolMT" or "Symbol PS", but not "Segoe UI Symbol", which is a Unicode font. */
export function isSymbolFont(font: string): boolean {
  return /^symbol(?:[ -]?(?:MT|PS|Regular))*$/i.test(font);
}

/** Text as it looks in its font. Symbol and Wingdings draw other signs for Latin letters: "m" in Symbol is μ. */
export function asShown(text: string, font = ""): string {
  const isPictorial = /^(?:wingdings(?: [23])?|webdings)$/i.test(font);
  const redrawn = isPictorial || isSymbolFont(font) ? /[!-~¡-ÿ\uF020-\uF0FF]/g : /[\uF020-\uF0FF]/g;
  return text.replace(
    redrawn,
    (sign) => codePoint(isPictorial ? font : "Symbol", sign.charCodeAt(0) % PRIVATE_AREA)?.string ?? sign,
  );
}
