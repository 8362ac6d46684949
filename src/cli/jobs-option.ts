import { InvalidArgumentError, Option } from "commander";
import { MAX_JOBS } from "../miner/pool.ts";

export function jobsOption(byDefault = "all that memory allows"): Option {
  return new Option("-j, --jobs <n>", `how many cores to use, each with a worker (default: ${byDefault})`).argParser(
    (text) => {
      if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= MAX_JOBS) return Number(text);
      throw new InvalidArgumentError(`Give a whole number from 1 to ${MAX_JOBS}.`);
    },
  );
}
