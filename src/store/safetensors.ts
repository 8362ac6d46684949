// The safetensors format: 8 bytes (the header's length, little-endian), a JSON header, then the tensors' bytes,
// row-major and little-endian, with no gap or overlap.
import { z } from "zod";
import { ArgmineError } from "../errors.ts";
import type { Value } from "../tensor/tensor.ts";

export interface Safetensors {
  tensors: Map<string, Value>;
  metadata: Record<string, string>;
}

const METADATA = "__metadata__";
/** The format's own limit. */
const MAX_HEADER_BYTES = 100_000_000;
const FEWEST_TO_HALVE = 1024;

/** z.record would drop a tensor named `__proto__`. */
const headerSchema = z.custom<Record<string, unknown>>((json) => json instanceof Object && !Array.isArray(json));
const count = z.int().nonnegative();
const entrySchema = z.object({ dtype: z.string(), shape: z.array(count), data_offsets: z.tuple([count, count]) });
const metadataSchema = z.record(z.string(), z.string()).nullish();
type Entry = z.infer<typeof entrySchema> & { name: string };

const READERS = new Map<string, { width: number; read(bytes: Uint8Array): Value["data"] }>([
  ["F32", { width: 4, read: (bytes) => view(Float32Array, bytes) }],
  ["I8", { width: 1, read: (bytes) => view(Int8Array, bytes) }],
  ["F16", { width: 2, read: (bytes) => widenHalves(view(Uint16Array, bytes)) }],
  // A bfloat16 is the upper half of a float32.
  ["BF16", { width: 2, read: (bytes) => widenBrainFloats(view(Uint16Array, bytes)) }],
]);
/** Checkpoints hold these as buffers, such as `position_ids`, never as weights. */
const SKIPPED = /^(BOOL|[IU](8|16|32|64))$/;

/** F32 and I8 tensors are views of `bytes` where they are aligned. F16 and BF16 are widened to float32. */
export function parseSafetensors(bytes: Uint8Array, source: string): Safetensors {
  const { header, body } = splitHeader(bytes, source);
  const metadata = metadataSchema.safeParse(header[METADATA]);
  if (!metadata.success) throw damaged(source, "its metadata is not a table of strings");

  const tensors = new Map<string, Value>();
  for (const { name, dtype, shape, data_offsets: range } of entriesOf(header, body.length, source)) {
    const reader = READERS.get(dtype);
    if (!reader && SKIPPED.test(dtype)) continue;
    if (!reader) {
      throw new ArgmineError("bad-model", {
        problem: `${source}: tensor ${JSON.stringify(name)} has the type ${JSON.stringify(dtype)}, which is not supported`,
        fix: "Save the weights as float32, float16 or bfloat16.",
        value: source,
      });
    }
    if (shape.reduce((size, length) => size * length, reader.width) !== range[1] - range[0]) {
      throw damaged(source, `the bytes of tensor ${JSON.stringify(name)} do not fit its shape`);
    }
    tensors.set(name, { shape, data: reader.read(body.subarray(...range)) });
  }
  return { tensors, metadata: metadata.data ?? {} };
}

/**
 * The chunks of a file, which share the tensors' memory, but for a large one that fits in bfloat16 and is written so.
 * Equal contents give equal bytes, whatever their order.
 */
export function serializeSafetensors(
  tensors: ReadonlyMap<string, Value>,
  metadata: Record<string, string> = {},
): Uint8Array[] {
  const byName = ([a]: [string, unknown], [b]: [string, unknown]): number => (a < b ? -1 : 1);
  // The format allows no padding between tensors, so the widest type goes first to keep each one aligned.
  const ordered = [...tensors]
    .sort(byName)
    .map(([name, { shape, data }]) => [name, { shape, ...narrowest(data) }] as const)
    .sort(([, a], [, b]) => b.data.BYTES_PER_ELEMENT - a.data.BYTES_PER_ELEMENT);
  const notes = Object.entries(metadata).sort(byName);
  const header: [string, unknown][] = notes.length > 0 ? [[METADATA, Object.fromEntries(notes)]] : [];
  let offset = 0;
  for (const [name, { shape, data, dtype }] of ordered) {
    if (shape.reduce((size, length) => size * length, 1) !== data.length) {
      throw new ArgmineError("write-failed", {
        problem: `tensor ${JSON.stringify(name)} has ${data.length} values, which do not fit the shape [${shape}]`,
        fix: "Give it the shape of its data.",
        value: name,
      });
    }
    header.push([name, { dtype, shape, data_offsets: [offset, offset + data.byteLength] }]);
    offset += data.byteLength;
  }
  const json = Buffer.from(JSON.stringify(Object.fromEntries(header)));
  const head = Buffer.alloc(8 + Math.ceil(json.length / 8) * 8, " ");
  head.writeBigUInt64LE(BigInt(head.length - 8));
  json.copy(head, 8);
  return [head, ...ordered.map(([, { data }]) => new Uint8Array(data.buffer, data.byteOffset, data.byteLength))];
}

function narrowest(data: Value["data"]): { dtype: string; data: Value["data"] | Uint16Array } {
  if (data instanceof Int8Array) return { dtype: "I8", data };
  const bits = new Uint32Array(data.buffer, data.byteOffset, data.length);
  if (bits.length < FEWEST_TO_HALVE || bits.some((one) => one & 0xffff)) return { dtype: "F32", data };
  return { dtype: "BF16", data: new Uint16Array(bits.map((one) => one >>> 16)) };
}

function splitHeader(bytes: Uint8Array, source: string): { header: Record<string, unknown>; body: Uint8Array } {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (file.toString("latin1", 0, 64).startsWith("version https://git-lfs")) {
    throw new ArgmineError("bad-model", {
      problem: `${source}: this is a Git LFS pointer, not the weights`,
      fix: "Run `git lfs pull` in its repository.",
      value: source,
    });
  }
  if (file.length < 8) throw damaged(source, "it is cut short before its header");
  const length = Number(file.readBigUInt64LE());
  if (length > MAX_HEADER_BYTES) throw damaged(source, "it does not start with a header");
  if (8 + length > file.length) throw damaged(source, "it is cut short inside its header");
  try {
    const header = headerSchema.parse(JSON.parse(file.toString("utf8", 8, 8 + length)));
    return { header, body: file.subarray(8 + length) };
  } catch {
    throw damaged(source, "its header is not a JSON object");
  }
}

/** The header's tensors in the order of their bytes, which must cover the body exactly. */
function entriesOf(header: Record<string, unknown>, bodyLength: number, source: string): Entry[] {
  const entries = Object.keys(header)
    .filter((name) => name !== METADATA)
    .map((name) => {
      const entry = entrySchema.safeParse(header[name]);
      if (!entry.success) throw damaged(source, `tensor ${JSON.stringify(name)} lacks a valid type, shape or place`);
      return { name, ...entry.data };
    })
    .sort(({ data_offsets: a }, { data_offsets: b }) => a[0] - b[0] || a[1] - b[1]);
  let covered = 0;
  for (const { name, data_offsets: range } of entries) {
    if (range[0] !== covered || range[1] < covered) {
      throw damaged(source, `tensor ${JSON.stringify(name)} does not follow the one before it`);
    }
    covered = range[1];
  }
  if (covered > bodyLength) throw damaged(source, `it is cut short, with ${bodyLength} of ${covered} bytes of weights`);
  if (covered < bodyLength) throw damaged(source, "it goes on after its last tensor");
  return entries;
}

function view<T>(
  type: { BYTES_PER_ELEMENT: number; new (buffer: ArrayBufferLike, offset: number, length: number): T },
  bytes: Uint8Array,
): T {
  const aligned = bytes.byteOffset % type.BYTES_PER_ELEMENT === 0 ? bytes : new Uint8Array(bytes);
  return new type(aligned.buffer, aligned.byteOffset, aligned.length / type.BYTES_PER_ELEMENT);
}

/** IEEE 754 binary16: a sign, 5 bits of exponent with a bias of 15, and 10 bits of fraction. */
function halfToNumber(bits: number): number {
  const sign = bits >> 15 ? -1 : 1;
  const exponent = (bits >> 10) & 0x1f;
  const fraction = bits & 0x3ff;
  if (exponent === 0x1f) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return exponent === 0 ? sign * fraction * 2 ** -24 : sign * (0x400 + fraction) * 2 ** (exponent - 25);
}

let halfTable: Float32Array | undefined;

function widenHalves(halves: Uint16Array): Float32Array {
  halfTable ??= Float32Array.from({ length: 0x10000 }, (_, bits) => halfToNumber(bits));
  const wide = new Float32Array(halves.length);
  for (let i = 0; i < halves.length; i++) wide[i] = halfTable[halves[i]];
  return wide;
}

function widenBrainFloats(halves: Uint16Array): Float32Array {
  const wide = new Uint32Array(halves.length);
  for (let i = 0; i < halves.length; i++) wide[i] = halves[i] << 16;
  return new Float32Array(wide.buffer);
}

function damaged(source: string, detail: string): ArgmineError {
  return new ArgmineError("bad-model", {
    problem: `${source}: not a whole safetensors file, as ${detail}`,
    fix: "Copy or download it again.",
    value: source,
  });
}
