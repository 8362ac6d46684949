import { InvalidArgumentError, Option } from "commander";
import { MAX_JOBS } from "../miner/pool.ts";

export function jobsOption(): Option {
  return new Option(
    "-j, --jobs <n>",
    "how many cores to use, each with a worker (default: all that memory allows)",
  ).argParser((text) => {
    if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MAX_JOBS) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_JOBS}.`);
  });
}
