import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSafetensors, serializeSafetensors } from "./safetensors.ts";

function file(header, body: ArrayBufferView = new Uint8Array()) {
  const json = Buffer.from(typeof header === "string" ? header : JSON.stringify(header));
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(json.length));
  return Buffer.concat([length, json, new Uint8Array(body.buffer)]);
}
const entry = (dtype, shape, start, end) => ({ dtype, shape, data_offsets: [start, end] });
const refusal = (words) =>
  expect.objectContaining({ code: "bad-model", message: expect.stringMatching(`^w.safetensors: .*${words}`) });
const mixed = new Map([
  ["a", { shape: [3], data: Int8Array.of(-128, 0, 127) }],
  ["b", { shape: [1, 2], data: Float32Array.of(9, 1.5, -2).subarray(1) }],
  ["é", { shape: [], data: Float32Array.of(7) }],
]);

test.each(["model", "expected"])("writes the reference library's %s.safetensors again, byte for byte", (name) => {
  const bytes = readFileSync(new URL(`../../test/fixtures/tiny-bert/${name}.safetensors`, import.meta.url));
  const { tensors, metadata } = parseSafetensors(bytes, name);
  expect(Buffer.concat(serializeSafetensors(tensors, metadata)).equals(bytes)).toBe(true);
});

test("any tensors come back, from any alignment", () => {
  const tensor = fc.array(fc.nat(3), { maxLength: 3 }).chain((shape) => {
    const size = shape.reduce((a, b) => a * b, 1);
    const exactly = { minLength: size, maxLength: size };
    return fc.oneof(fc.float32Array(exactly), fc.int8Array(exactly)).map((data) => ({ shape, data }));
  });
  const name = fc.string({ unit: "grapheme", minLength: 1 });
  fc.assert(
    fc.property(fc.array(fc.tuple(name, tensor)), fc.string(), fc.nat(3), (entries, note, shift) => {
      const tensors = new Map(entries);
      const bytes = Buffer.concat([Buffer.alloc(shift), ...serializeSafetensors(tensors, { note })]).subarray(shift);
      expect(parseSafetensors(bytes, "w")).toEqual({ tensors, metadata: { note } });
    }),
    { seed: 1 },
  );
});

test("neither direction copies the data", () => {
  const chunks = serializeSafetensors(mixed);
  expect(chunks[1].buffer).toBe(mixed.get("b").data.buffer);
  const bytes = new Uint8Array(Buffer.concat(chunks));
  for (const { data } of parseSafetensors(bytes, "w").tensors.values()) expect(data.buffer).toBe(bytes.buffer);
});

test("a large tensor takes half the room just when bfloat16 holds all of it", () => {
  const sizeWith = (last) => {
    const data = Float32Array.from({ length: 1025 }, (_, at) => (at === 1024 ? last : (at % 200) / 4 - 20));
    const tensors = new Map([...mixed, ["large", { shape: [1025], data }]]);
    const [, ...body] = serializeSafetensors(tensors);
    expect(parseSafetensors(Buffer.concat(serializeSafetensors(tensors)), "w").tensors).toEqual(tensors);
    return Buffer.concat(body).length;
  };
  expect(sizeWith(0.1) - sizeWith(0.5)).toBe(2 * 1025);
});

test("the bytes do not depend on the order of insertion", () => {
  expect(serializeSafetensors(new Map([...mixed].reverse()), { y: "2", x: "1" })).toEqual(
    serializeSafetensors(mixed, { x: "1", y: "2" }),
  );
});

test("data that does not fit its shape is not written", () => {
  expect(() => serializeSafetensors(new Map([["a", { shape: [2], data: new Float32Array(3) }]]))).toThrow("3 values");
});

test.each([
  ["F16", [0x3c00, 0xc100, 0x0001, 0x7bff, 0x8000, 0xfc00, 0x7e00], [1, -2.5, 2 ** -24, 65504, -0, -Infinity, NaN]],
  [
    "BF16",
    [0x3f80, 0xc020, 0x0001, 0x4049, 0x8000, 0xff80, 0x7fc0],
    [1, -2.5, 2 ** -133, 3.140625, -0, -Infinity, NaN],
  ],
])("widens %s", (dtype, bits, values) => {
  const { tensors } = parseSafetensors(file({ a: entry(dtype, [7], 0, 14) }, Uint16Array.from(bits)), "w");
  expect([...tensors.get("a").data]).toEqual(values);
});

test("skips integer buffers", () => {
  const bytes = file({ ids: entry("I64", [1], 0, 8), a: entry("F32", [1], 8, 12) }, Float32Array.of(0, 0, 4));
  expect(parseSafetensors(bytes, "w").tensors).toEqual(new Map([["a", { shape: [1], data: Float32Array.of(4) }]]));
});

test("a file cut anywhere is refused", () => {
  const bytes = Buffer.concat(serializeSafetensors(mixed));
  for (let length = 0; length < bytes.length; length++) {
    expect(() => parseSafetensors(bytes.subarray(0, length), "w.safetensors")).toThrow(refusal("cut short"));
  }
});

test.each([
  ["git lfs pull", Buffer.from("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n")],
  ["does not start with a header", Buffer.from("<!doctype html><title>Sign in</title>")],
  ["not a JSON object", file("{")],
  ["not a JSON object", file("[]")],
  ["metadata", file({ __metadata__: { epoch: 1 } })],
  ["valid type, shape or place", file({ a: entry("F32", [-1], 0, 0) })],
  ["do not fit its shape", file({ a: entry("F32", [2], 0, 4) }, new Uint8Array(4))],
  ["does not follow", file({ a: entry("I8", [2], 0, 2), b: entry("I8", [2], 1, 3) }, new Uint8Array(3))],
  ["after its last tensor", file({ a: entry("I8", [1], 0, 1) }, new Uint8Array(2))],
  ['"F64", which is not supported', file({ a: entry("F64", [1], 0, 8) }, new Uint8Array(8))],
])("refuses a bad file: %s", (words, bytes) => {
  expect(() => parseSafetensors(bytes, "w.safetensors")).toThrow(refusal(words));
});
