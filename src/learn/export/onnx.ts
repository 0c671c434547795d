import protobuf from "protobufjs";
import type { Layer, Model } from "../../network/model.js";

/** The few fields of ONNX's schema that a dense network needs. */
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
  message Node { repeated string inputs = 1; repeated string outputs = 2; optional string operator = 4; }
  message Tensor {
    repeated int64 sizes = 1; optional int32 element = 2; optional string name = 8; optional bytes data = 9;
  }
  message Port { optional string name = 1; optional Type type = 2; }
  message Type { optional TensorType tensor = 1; }
  message TensorType { optional int32 element = 1; optional Shape shape = 2; }
  message Shape { repeated Axis axes = 1; }
  message Axis { optional int64 size = 1; optional string name = 2; }`;

const IR_VERSION = 7;
const OPERATOR_SET = 13;
const FLOAT = 1;

/** An ONNX file from raw `features` to `logits` and `probabilities`, for any number of rows. */
export function makeOnnx(model: Model): Uint8Array {
  const { features, actions, mean, scale, layers } = model;
  const graph = {
    name: "policy",
    inputs: [port("features", features.width)],
    outputs: [port("probabilities", actions.count), port("logits", actions.count)],
    constants: [
      tensor("mean", [features.width], mean),
      tensor("scale", [features.width], scale),
      ...layers.flatMap(({ inputs, outputs, weights, biases }: Layer, index: number): object[] => [
        tensor(`weights${index}`, [inputs, outputs], weights),
        tensor(`biases${index}`, [outputs], biases),
      ]),
    ],
    nodes: nodesFor(layers.length),
  };
  const properties = [
    { key: "features", value: features.name },
    { key: "actions", value: actions.name },
  ];
  const operatorSets = [{ domain: "", version: OPERATOR_SET }];
  const message = { irVersion: IR_VERSION, producer: "halyard", operatorSets, properties, graph };
  return protobuf.parse(SCHEMA).root.lookupType("Model").encode(message).finish();
}

function nodesFor(layerCount: number): object[] {
  const nodes = [node("Sub", ["features", "mean"], "centred"), node("Mul", ["centred", "scale"], "inputs0")];
  for (let index = 0; index < layerCount; index++) {
    const isLast = index === layerCount - 1;
    const sums = isLast ? "logits" : `sums${index}`;
    nodes.push(node("Gemm", [`inputs${index}`, `weights${index}`, `biases${index}`], sums));
    nodes.push(
      isLast ? node("Softmax", [sums], "probabilities") : node("Relu", [sums], `inputs${index + 1}`),
    );
  }
  return nodes;
}

function node(operator: string, inputs: readonly string[], output: string): object {
  return { operator, inputs, outputs: [output] };
}

function tensor(name: string, sizes: readonly number[], values: Float32Array): object {
  return { name, sizes, element: FLOAT, data: new Uint8Array(values.slice().buffer) };
}

function port(name: string, width: number): object {
  return { name, type: { tensor: { element: FLOAT, shape: { axes: [{ name: "rows" }, { size: width }] } } } };
}
