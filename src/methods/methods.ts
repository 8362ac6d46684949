import { ArgmineError } from "../errors.ts";
import { toInt8 } from "../nn/int8.ts";
import type { Weights } from "../nn/scope.ts";
import { linear } from "./linear/linear.ts";
import type { Method, Model, Pretrained } from "./method.ts";
import { mrcGen } from "./mrc-gen/mrc-gen.ts";
import { onePass } from "./one-pass/one-pass.ts";
import { sae } from "./sae/sae.ts";

const METHODS: ReadonlyMap<string, Method> = new Map([
  ["one-pass", onePass],
  ["mrc-gen", mrcGen],
  ["sae", sae],
  ["linear", linear],
]);

export function methodNamed(name: string): Method {
  const method = METHODS.get(name);
  if (method) return method;
  const fix = `Use one of ${[...METHODS.keys()].join(", ")}, or upgrade argmine.`;
  throw new ArgmineError("usage", { problem: `there is no method named ${name}`, fix, value: name });
}

/** A rule for framing words must be of use to one of the models that it is given for. */
export function requireFramingUse(models: readonly Pick<Model, "method" | "settings">[]): void {
  if (models.some(({ method, settings }) => methodNamed(method).usesFraming?.(settings))) return;
  const fix = "Leave the framing option out, or use the method sae in its variant sae or p-sae.";
  throw new ArgmineError("usage", { problem: "the model does not tell framing words from topic words", fix });
}

/** What a model folder holds. An adapter comes with the backbone that it was trained on. */
interface Stored {
  info: Pick<Model, "method" | "settings" | "heads" | "labels" | "profile"> & { backbone?: { config: unknown } };
  tokenizer: string;
  weights: Weights;
  backbone?: Pretrained;
}

export function modelOf({ info, tokenizer, weights, backbone }: Stored): Model {
  const { method, settings, heads, labels, profile } = info;
  const frozen: Weights = (backbone && methodNamed(method).adapter?.frozen(backbone, settings)) ?? new Map();
  const whole = new Map([...(settings.precision === "fp32" ? frozen : toInt8(frozen)), ...weights]);
  return { method, settings, heads, labels, profile, config: info.backbone?.config, tokenizer, weights: whole };
}
