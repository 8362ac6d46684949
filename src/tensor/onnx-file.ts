import protobuf from "protobufjs/minimal.js";
import type { Shape } from "./shape.ts";

// The part of onnx.proto that our graphs use. Field numbers are from that file.

export const ELEMENT_TYPES = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7 } as const;

export interface Declaration {
  name: string;
  type: keyof typeof ELEMENT_TYPES;
  shape: Shape;
}

export interface Initializer extends Declaration {
  shape: readonly number[];
  data: ArrayBufferView;
}

/** A plain number is a whole number. */
export type Attribute = number | readonly number[] | { float: number } | { graph: OnnxGraph };

export interface OnnxNode {
  /** One of ONNX Runtime's own operators is written `com.microsoft.Name`. */
  type: string;
  inputs: readonly string[];
  outputs: readonly string[];
  attributes: Readonly<Record<string, Attribute>>;
}

export interface OnnxGraph {
  nodes: OnnxNode[];
  initializers: Initializer[];
  inputs: Declaration[];
  outputs: Declaration[];
  /** The shapes of the values between, which let the runtime fuse operators and reuse memory. */
  values: Declaration[];
}

const MICROSOFT = "com.microsoft";

export function encodeModel(graph: OnnxGraph): Uint8Array {
  const out = protobuf.Writer.create();
  const int = (field: number, value: number): unknown => out.uint32(field << 3).int64(value);
  const sized = (field: number): protobuf.Writer => out.uint32((field << 3) | 2);
  const message = (field: number, write: () => void): void => {
    sized(field).fork();
    write();
    out.ldelim();
  };

  const attribute = (name: string, value: Attribute): void => {
    sized(1).string(name);
    if (typeof value === "number") {
      int(3, value);
      int(20, 2);
    } else if ("float" in value) {
      out.uint32((2 << 3) | 5).float(value.float);
      int(20, 1);
    } else if ("graph" in value) {
      message(6, () => body(value.graph));
      int(20, 5);
    } else {
      for (const item of value) int(8, item);
      int(20, 7);
    }
  };
  const node = ({ type, inputs, outputs, attributes }: OnnxNode): void => {
    for (const input of inputs) sized(1).string(input);
    for (const output of outputs) sized(2).string(output);
    sized(4).string(type.replace(`${MICROSOFT}.`, ""));
    for (const [name, value] of Object.entries(attributes)) message(5, () => attribute(name, value));
    if (type.startsWith(MICROSOFT)) sized(7).string(MICROSOFT);
  };
  const initializer = ({ name, type, shape, data }: Initializer): void => {
    for (const dim of shape) int(1, dim);
    int(2, ELEMENT_TYPES[type]);
    sized(8).string(name);
    sized(9).bytes(new Uint8Array(data.buffer, data.byteOffset, data.byteLength));
  };
  const tensorType = ({ type, shape }: Declaration): void => {
    int(1, ELEMENT_TYPES[type]);
    message(2, () => {
      for (const dim of shape) message(1, () => (typeof dim === "number" ? int(1, dim) : sized(2).string(dim)));
    });
  };
  const declaration = (value: Declaration): void => {
    sized(1).string(value.name);
    message(2, () => message(1, () => tensorType(value)));
  };
  const body = ({ nodes, initializers, inputs, outputs, values }: OnnxGraph): void => {
    for (const item of nodes) message(1, () => node(item));
    sized(2).string("argmine");
    for (const item of initializers) message(5, () => initializer(item));
    for (const item of inputs) message(11, () => declaration(item));
    for (const item of outputs) message(12, () => declaration(item));
    for (const item of values) message(13, () => declaration(item));
  };
  const opset = (domain: string, version: number): void => {
    sized(1).string(domain);
    int(2, version);
  };

  int(1, 9); // IR version
  message(7, () => body(graph));
  message(8, () => opset("", 20));
  message(8, () => opset(MICROSOFT, 1));
  return out.finish();
}
