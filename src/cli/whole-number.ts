import { InvalidArgumentError } from "commander";

/** The parser of a flag that takes a whole number within these bounds. */
export function wholeNumber(least: number, most = Infinity): (text: string) => number {
  return (text) => {
    if (/^\s*\d{1,15}$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It takes a whole number from ${least}${most < Infinity ? ` to ${most}` : ""}`);
  };
}
