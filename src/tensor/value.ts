import type { Value } from "./tensor.ts";

/** A matrix in memory, with its rows and columns exchanged. */
export function transposed<Data extends Float32Array | Int8Array>({ shape, data }: Value<Data>): Value<Data> {
  const [rows, columns] = shape;
  const result = data.slice() as Data;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) result[column * rows + row] = data[row * columns + column];
  }
  return { shape: [columns, rows], data: result };
}

/** The index of the greatest number; the first, if several are equal. */
export function argmax(numbers: ArrayLike<number>): number {
  let best = 0;
  for (let index = 1; index < numbers.length; index++) if (numbers[index] > numbers[best]) best = index;
  return best;
}

/** One row of a matrix that is held flat, without a copy. */
export function rowOf(data: Float32Array, row: number, width: number): Float32Array {
  return data.subarray(row * width, (row + 1) * width);
}
