/** A fixed length, a name whose length is given at each run, or a product such as `3*tokens*windows`. */
export type Dim = number | string;
export type Shape = readonly Dim[];

/** The length of each named dimension in one run. */
export type Sizes = Readonly<Record<string, number>>;

/** The product of dimensions, spelled one way so that equal products compare equal. */
export function product(dims: Shape): Dim {
  const factors = dims.flatMap((dim) => String(dim).split("*"));
  const names = factors.filter((factor) => Number.isNaN(Number(factor))).sort();
  const fixed = factors.map(Number).reduce((all, factor) => (Number.isNaN(factor) ? all : all * factor), 1);
  if (names.length === 0) return fixed;
  return (fixed === 1 ? names : [fixed, ...names]).join("*");
}

export function lengthOf(dim: Dim, sizes: Sizes): number {
  if (typeof dim === "number") return dim;
  const length = dim.split("*").reduce((all, factor) => all * (sizes[factor] ?? Number(factor)), 1);
  if (Number.isNaN(length)) throw new RangeError(`No size was given for ${dim}`);
  return length;
}

export function sameShape(a: Shape, b: Shape): boolean {
  return a.length === b.length && a.every((dim, axis) => dim === b[axis]);
}

/** NumPy's rule: shapes align at the right, and a length of 1 stretches. */
export function broadcast(a: Shape, b: Shape): Shape {
  const rank = Math.max(a.length, b.length);
  return Array.from({ length: rank }, (_, axis) => {
    const left = a[axis - rank + a.length] ?? 1;
    const right = b[axis - rank + b.length] ?? 1;
    if (left !== right && left !== 1 && right !== 1) throw new RangeError(`Cannot broadcast [${a}] with [${b}]`);
    return left === 1 ? right : left;
  });
}

export function fixedLength(shape: Shape, axis: number): number {
  const dim = shape.at(axis);
  if (typeof dim !== "number") throw new RangeError(`Axis ${axis} of [${shape}] must have a fixed length`);
  return dim;
}
