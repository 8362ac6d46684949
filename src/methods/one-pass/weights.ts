// What becomes of each weight in a training run: whether it learns, stays as it is, or starts afresh.
import { toFloat32, toInt8 } from "../../nn/int8.ts";
import { isAdapter } from "../../nn/layers.ts";
import type { Weights } from "../../nn/scope.ts";
import type { Settings } from "../method.ts";
import { ENCODER, STANDARD } from "./definition.ts";
import { type Head, isUnder, owns } from "./heads/head.ts";
import { OnePassSettings } from "./settings.ts";

export function isEncoder(name: string): boolean {
  return isUnder([ENCODER], name);
}

/** Whether a weight is one of the checkpoint's, and not one that the method adds. */
export function isBackbone(name: string): boolean {
  return isEncoder(name) && !isAdapter(name) && !isUnder([STANDARD], name);
}

export function encoderLearns({ learningRate }: Settings): boolean {
  return learningRate !== 0;
}

/** The heads that learn are those that are taught and, while the encoder moves under them, all the others. */
export function learningHeads(settings: Settings, heads: readonly Head[], taught: readonly Head[]): Head[] {
  return heads.filter((head) => encoderLearns(settings) || taught.some(({ name }) => name === head.name));
}

export function learns(settings: Settings, learning: readonly Head[]): (name: string) => boolean {
  const isFrozen = frozenBy(OnePassSettings.parse(settings));
  return (name) =>
    isEncoder(name) ? encoderLearns(settings) && !isFrozen(name) : learning.some((head) => owns(head, name));
}

/** Beside an adapter the whole backbone is frozen. The embeddings lie under the lowest layer, and freeze with it. */
export function frozenBy({ loraRank, frozenLayers }: OnePassSettings): (name: string) => boolean {
  return (name) => {
    const [, part, layer] = name.split(".");
    const isLow = !isUnder([STANDARD], name) && (part === "layers" ? Number(layer) : 0) < frozenLayers;
    return isEncoder(name) && (isLow || (loraRank > 0 && isBackbone(name)));
  };
}

/**
 * What learns is held in floats, and a frozen part of the encoder in int8, which is quicker. The rest stays in the
 * precision that it came in, and so gives just the results that it gave.
 */
export function inTrainingPrecision(weights: Weights, settings: Settings, learning: readonly Head[]): Weights {
  const [changes, isFrozen] = [learns(settings, learning), frozenBy(OnePassSettings.parse(settings))];
  const part = (test: (name: string) => boolean): Weights => new Map([...weights].filter(([name]) => test(name)));
  return new Map([
    ...part((name) => !changes(name) && !isFrozen(name)),
    ...toInt8(part(isFrozen)),
    ...toFloat32(part(changes)),
  ]);
}

/** The weights of the encoder and of `heads`, less the layers of those that get new labels. */
export function keptWeights(weights: Weights, heads: readonly Head[], relabelled: readonly Head[]): Weights {
  const isKept = (name: string): boolean =>
    heads.some((head) => owns(head, name)) && !relabelled.some(({ labelWeights }) => isUnder(labelWeights, name));
  return new Map([...weights].filter(([name]) => isEncoder(name) || isKept(name)));
}
