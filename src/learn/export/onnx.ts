import { InputError } from "../../core/errors.js";
import type { Layer, Model } from "../../network/model.js";
import { encodeOnnx, FLOAT } from "./onnx-schema.js";

const IR_VERSION = 7;
const OPERATOR_SET = 13;

/** An ONNX file from raw `features` to `logits` and `probabilities`, for any number of rows. */
export function makeOnnx(model: Model): Uint8Array {
  const { features, actions, mean, scale, layers } = model;
  if (features.perAction) throw new InputError("a model whose features are perAction cannot be exported");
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
  return encodeOnnx({ irVersion: IR_VERSION, producer: "halyard", operatorSets, properties, graph });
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
