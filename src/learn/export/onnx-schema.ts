import protobuf from "protobufjs";

/** The fields of ONNX's schema that Halyard writes or reads. */
const SCHEMA: string = `syntax = "proto2";
  message Model {
    optional int64 irVersion = 1; optional string producer = 2; optional Graph graph = 7;
    repeated OperatorSet operatorSets = 8; repeated Property properties = 14;
  }
  message OperatorSet { optional string domain = 1; optional int64 version = 2; }
  message Property { optional string key = 1; optional string value = 2; }
  message Graph {
    repeated Node nodes = 1; optional string name = 2; repeated Tensor constants = 5;
    repeated Port inputs = 11; repeated Port outputs = 12;
  }
  message Node {
    repeated string inputs = 1; repeated string outputs = 2; optional string operator = 4;
    repeated Attribute attributes = 5; optional string domain = 7;
  }
  message Attribute {
    optional string name = 1; optional float float = 2; optional int64 integer = 3; optional string text = 4;
    optional Tensor tensor = 5; repeated float floats = 7; repeated int64 integers = 8; optional int32 type = 20;
  }
  message Tensor {
    repeated int64 sizes = 1; optional int32 element = 2; repeated float floats = 4; repeated int32 words = 5;
    repeated int64 integers = 7; optional string name = 8; optional bytes data = 9; repeated double doubles = 10;
    repeated Property external = 13;
  }
  message Port { optional string name = 1; optional Type type = 2; }
  message Type { optional TensorType tensor = 1; }
  message TensorType { optional int32 element = 1; optional Shape shape = 2; }
  message Shape { repeated Axis axes = 1; }
  message Axis { optional int64 size = 1; optional string name = 2; }`;

/** ONNX's number for the element type f32. */
export const FLOAT = 1;

export interface OnnxProperty {
  readonly key: string;
  readonly value: string;
}

export interface OnnxTensor {
  readonly name: string;
  readonly sizes: number[];
  readonly element: number;
  /** The values are in `data`, in another file, or in the list for their type. */
  readonly data?: Uint8Array;
  readonly external: OnnxProperty[];
  readonly floats: number[];
  readonly words: number[];
  readonly integers: number[];
  readonly doubles: number[];
}

export interface OnnxAttribute {
  readonly name: string;
  readonly float?: number;
  readonly integer?: number;
  readonly text?: string;
  readonly tensor?: OnnxTensor;
  readonly floats: number[];
  readonly integers: number[];
}

export interface OnnxNode {
  readonly operator: string;
  readonly domain?: string;
  readonly inputs: string[];
  readonly outputs: string[];
  readonly attributes: OnnxAttribute[];
}

export interface OnnxPort {
  readonly name: string;
  readonly type?: { tensor?: { element: number; shape?: { axes: { size?: number }[] } } };
}

export interface OnnxModel {
  readonly operatorSets: { domain?: string; version: number }[];
  readonly properties: OnnxProperty[];
  readonly graph?: { nodes: OnnxNode[]; constants: OnnxTensor[]; inputs: OnnxPort[]; outputs: OnnxPort[] };
}

export function encodeOnnx(model: object): Uint8Array {
  return modelType().encode(model).finish();
}

export function decodeOnnx(bytes: Uint8Array): OnnxModel {
  const type = modelType();
  return type.toObject(type.decode(bytes), { longs: Number, arrays: true }) as OnnxModel;
}

function modelType(): protobuf.Type {
  return protobuf.parse(SCHEMA).root.lookupType("Model");
}
