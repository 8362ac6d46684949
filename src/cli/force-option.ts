import { Option } from "commander";

export function forceOption(): Option {
  return new Option("--force", "replace an output even if argmine did not write it, or somebody has changed it");
}
