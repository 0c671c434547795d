import { basename, dirname, join } from "node:path";
import { InputError, messageOf } from "../../core/errors.js";
import { decompress } from "../../io/compression.js";
import { blamingFile, readBytes } from "../../io/files.js";
import type { GraphNode } from "../../network/graph/call.js";
import { checkOperators, type Graph, type GraphConstant } from "../../network/graph/graph.js";
import { sizeOf } from "../../network/graph/tensor.js";
import { MAX_MODEL_BYTES } from "../../network/model-file.js";
import { encodeFloats } from "../../network/stored-values.js";
import {
  decodeOnnx,
  FLOAT,
  type OnnxModel,
  type OnnxNode,
  type OnnxPort,
  type OnnxProperty,
  type OnnxTensor,
} from "./onnx-schema.js";

export interface OnnxFile {
  readonly graph: Graph;
  /** The only number of rows that it was exported for, or null. */
  readonly batch: number | null;
  readonly metadata: ReadonlyMap<string, string>;
  /** The files beside it that hold its weights. */
  readonly dataFiles: readonly string[];
}

const OLDEST_OPERATOR_SET = 11;
const DOUBLE = 11;

/** By ONNX's number for an element type. */
const READERS: Readonly<Record<number, (bytes: ArrayBuffer) => ArrayLike<number | bigint>>> = {
  [FLOAT]: (bytes) => new Float32Array(bytes),
  6: (bytes) => new Int32Array(bytes),
  7: (bytes) => new BigInt64Array(bytes),
  9: (bytes) => new Uint8Array(bytes),
  [DOUBLE]: (bytes) => new Float64Array(bytes),
};

export async function readOnnx(path: string): Promise<OnnxFile> {
  const stored = readBytes(path, MAX_MODEL_BYTES);
  const bytes = await decompress(stored, MAX_MODEL_BYTES).catch((cause: unknown): never => {
    throw new InputError(`${path}: ${messageOf(cause)}`, { cause });
  });
  return blamingFile(path, (): OnnxFile => translate(parse(bytes), new Weights(dirname(path))));
}

function parse(bytes: Uint8Array): Required<OnnxModel> {
  if (Buffer.from(bytes.subarray(0, 2)).toString() === "PK")
    throw new InputError("is a zip file, as torch.save writes; export the network with torch.onnx.export");
  let cause: unknown;
  try {
    const { graph, ...rest } = decodeOnnx(bytes);
    if (graph && rest.operatorSets.length > 0) return { graph, ...rest };
  } catch (error) {
    cause = error;
  }
  throw new InputError("is not an ONNX file, or not a whole one", { cause });
}

function translate({ graph, operatorSets, properties }: Required<OnnxModel>, weights: Weights): OnnxFile {
  const onnxOperatorSet = operatorSets.find(({ domain }) => isStandard(domain))?.version ?? 0;
  if (onnxOperatorSet < OLDEST_OPERATOR_SET)
    throw new InputError(
      `has operator set ${onnxOperatorSet}; export it with opset_version=${OLDEST_OPERATOR_SET} or later`,
    );
  const tensors = [...graph.constants];
  const nodes: GraphNode[] = [];
  for (const node of graph.nodes) {
    if (node.operator === "Constant") tensors.push(tensorIn(node, node.outputs[0]));
    else if (node.operator === "ConstantOfShape" && node.attributes.length > 0) {
      // A graph keeps tensors only among its constants.
      const name = `${node.outputs[0]}/value`;
      tensors.push({ ...tensorIn(node, name), sizes: [] });
      nodes.push(translateNode({ ...node, inputs: [...node.inputs, name], attributes: [] }));
    } else nodes.push(translateNode(node));
  }
  checkOperators(nodes);
  const constants = tensors.map((tensor: OnnxTensor): GraphConstant => weights.constantOf(tensor));
  const constantNames = new Set(constants.map(({ name }: GraphConstant): string => name));
  const inputs = graph.inputs.filter(({ name }: OnnxPort): boolean => !constantNames.has(name));
  const [batch, ...shape] = shapeOfInput(inputs);
  const outputs = graph.outputs.map(({ name }: OnnxPort): string => name);
  if (outputs.length === 0) throw new InputError("has no outputs");
  return {
    graph: { onnxOperatorSet, input: inputs[0].name, shape, outputs, logits: outputs[0], nodes, constants },
    batch,
    metadata: mapOf(properties),
    dataFiles: [...weights.files.keys()],
  };
}

function isStandard(domain: string | undefined): boolean {
  return !domain || domain === "ai.onnx";
}

function mapOf(properties: readonly OnnxProperty[]): Map<string, string> {
  return new Map(properties.map(({ key, value }: OnnxProperty): [string, string] => [key, value]));
}

function translateNode({ operator, domain, inputs, outputs, attributes }: OnnxNode): GraphNode {
  const entries = attributes.map(({ name, float, integer, text, floats, integers }) => [
    name,
    float ?? integer ?? text ?? [...floats, ...integers],
  ]);
  const name = isStandard(domain) ? operator : `${domain}.${operator}`;
  return { operator: name, inputs, outputs, attributes: Object.fromEntries(entries) };
}

function tensorIn({ attributes }: OnnxNode, name: string): OnnxTensor {
  const [{ tensor, float, integer, floats, integers, name: kind }] = attributes;
  if (tensor) return { ...tensor, name };
  const single = float ?? integer;
  const values = single === undefined ? [...floats, ...integers] : [single];
  const element = kind.startsWith("value_float") ? FLOAT : 7;
  const sizes = single === undefined ? [values.length] : [];
  return { name, sizes, element, floats: values, external: [], words: [], integers: [], doubles: [] };
}

function shapeOfInput(inputs: readonly OnnxPort[]): (number | null)[] {
  if (inputs.length !== 1) {
    const names = inputs.map(({ name }: OnnxPort): string => JSON.stringify(name)).join(", ");
    throw new InputError(
      `has ${inputs.length} inputs (${names}); export a network that takes one and slices it`,
    );
  }
  const { element, shape } = inputs[0].type?.tensor ?? {};
  if (element !== FLOAT) throw new InputError("its input is not float32; export it after .float()");
  if (!shape || shape.axes.length < 2)
    throw new InputError(
      "its input has no batch axis; export it with an example such as torch.zeros(1, width)",
    );
  return shape.axes.map(({ size }): number | null => (size !== undefined && size > 0 ? size : null));
}

/** Reads tensors' values, which PyTorch by default puts in a second file. */
class Weights {
  readonly files: Map<string, Uint8Array> = new Map();
  private readonly folder: string;
  private count: number = 0;

  constructor(folder: string) {
    this.folder = folder;
  }

  constantOf(tensor: OnnxTensor): GraphConstant {
    const { name, sizes: shape, element, floats, words, integers, doubles } = tensor;
    const subject = `the constant ${JSON.stringify(name)}`;
    if (!(element in READERS))
      throw new InputError(
        `${subject} has ONNX's element type ${element}; export the network in float32, unquantised`,
      );
    this.count += sizeOf(shape);
    if (this.count * 4 > MAX_MODEL_BYTES)
      throw new InputError(`has more than ${MAX_MODEL_BYTES / 2 ** 20} MiB of weights`);
    const data = tensor.external.length > 0 ? this.externalData(mapOf(tensor.external)) : tensor.data;
    const values = data
      ? READERS[element](new Uint8Array(data).buffer)
      : [floats, words, integers, doubles].flat();
    if (values.length !== sizeOf(shape))
      throw new InputError(`${subject} has ${values.length} values for a shape of [${shape}]`);
    return element === FLOAT || element === DOUBLE
      ? { name, shape, floats: encodeFloats(Float32Array.from(values, Number)) }
      : { name, shape, integers: Array.from(values, Number) };
  }

  private externalData(place: ReadonlyMap<string, string>): Uint8Array {
    const location = place.get("location") ?? "";
    if (location !== basename(location))
      throw new InputError(`keeps its weights in ${JSON.stringify(location)}, which is not a file beside it`);
    const path = join(this.folder, location);
    const bytes = this.files.get(path) ?? readBytes(path, MAX_MODEL_BYTES);
    this.files.set(path, bytes);
    const start = Number(place.get("offset") ?? 0);
    const end = place.has("length") ? start + Number(place.get("length")) : bytes.length;
    if (!(end <= bytes.length)) throw new InputError(`${path} is too short for its weights`);
    return bytes.subarray(start, end);
  }
}
