import type { Scope } from "../nn/scope.ts";
import { gradients } from "../tensor/gradients.ts";
import { is, type Tensor } from "../tensor/tensor.ts";
import type { Learner } from "./method.ts";

/** The gradient of the loss for each weight that the scope lets change, by the weight's name. */
export function namedGradients(loss: Tensor, scope: Scope): Record<string, Tensor> {
  const learning = variablesOf(scope);
  const found = gradients(loss, [...learning.values()]);
  return Object.fromEntries([...learning.keys()].map((name, index) => [name, found[index]]));
}

export function parametersOf(scope: Scope, isPretrained: (name: string) => boolean): Learner["parameters"] {
  const learning = [...variablesOf(scope)];
  return new Map(
    learning.map(([name, { attributes }]) => [name, { data: attributes.value.data, pretrained: isPretrained(name) }]),
  );
}

function variablesOf(scope: Scope): Map<string, Tensor<"variable">> {
  return new Map(
    [...scope.used].flatMap(([name, tensor]) => (is(tensor, "variable") ? [[name, tensor] as const] : [])),
  );
}
