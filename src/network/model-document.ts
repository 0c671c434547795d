import { InputError } from "../core/errors.js";
import type { Graph } from "./graph/graph.js";
import { hiddenSizes, type Layer, layerShapes, type Model } from "./model.js";
import { parseSignature, type Signature } from "./signature.js";
import { checkFormat, decodeFloats, encodeFloats } from "./stored-values.js";

/** A dense model keeps the first version, so that older releases open it. */
const DENSE_VERSION = 1;
const IMPORTED_VERSION = 2;
const PER_ACTION_VERSION = 3;

interface LayerDocument {
  readonly weights: string;
  readonly biases: string;
}

/** A model as JSON, which a bot can import. The strings are little-endian f32 in base64. */
export interface ModelDocument extends Signature {
  readonly format: "halyard-model";
  readonly version: number;
  readonly hidden: readonly number[];
  readonly mean: string;
  readonly scale: string;
  readonly layers: readonly LayerDocument[];
}

/** A model that came from ONNX, as JSON. */
export interface ImportedDocument extends Partial<Signature> {
  readonly format: "halyard-model";
  readonly version: typeof IMPORTED_VERSION;
  readonly graph: Graph;
}

export function makeImportedDocument(graph: Graph, signature: Signature | null): ImportedDocument {
  return { format: "halyard-model", version: IMPORTED_VERSION, ...signature, graph };
}

/** Refuses what is no model at all. */
export function isImported(document: unknown): document is ImportedDocument {
  checkFormat(document, "model", PER_ACTION_VERSION);
  return (document as ModelDocument).version === IMPORTED_VERSION;
}

export function makeModelDocument(model: Model): ModelDocument {
  return {
    format: "halyard-model",
    version: model.features.perAction ? PER_ACTION_VERSION : DENSE_VERSION,
    ...parseSignature(model),
    hidden: hiddenSizes(model),
    mean: encodeFloats(model.mean),
    scale: encodeFloats(model.scale),
    layers: model.layers.map(
      ({ weights, biases }: Layer): LayerDocument => ({
        weights: encodeFloats(weights),
        biases: encodeFloats(biases),
      }),
    ),
  };
}

/** From the parsed JSON of a model file. */
export function parseModel(document: unknown): Model {
  if (isImported(document))
    throw new InputError("came from ONNX, so it can play but not be trained or exported");
  const signature = parseSignature(document);
  const { hidden, mean, scale, layers } = document as ModelDocument;
  const shapes = layerShapes(signature, hidden);
  if (layers?.length !== shapes.length) throw new InputError(`layers: expected ${shapes.length} of them`);
  return {
    ...signature,
    mean: decodeFloats("mean", mean, shapes[0][0]),
    scale: decodeFloats("scale", scale, shapes[0][0]),
    layers: shapes.map(
      ([inputs, outputs]: number[], index: number): Layer => ({
        inputs,
        outputs,
        weights: decodeFloats(`layers.${index}.weights`, layers[index]?.weights, inputs * outputs),
        biases: decodeFloats(`layers.${index}.biases`, layers[index]?.biases, outputs),
      }),
    ),
  };
}
