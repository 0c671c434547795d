import { InputError, messageOf } from "../core/errors.js";
import { runGraph } from "./graph/run-graph.js";
import { inferenceFor } from "./kernels.js";
import { DEFAULT_HIDDEN, hiddenSizes, type Model, randomModel } from "./model.js";
import { type ImportedDocument, isImported, parseModel } from "./model-document.js";
import { Policy } from "./policy.js";
import { checkFit, parseSignature, type Signature } from "./signature.js";

/** From the JSON of a model file, whether trained here or elsewhere. Refuses one that does not fit `needed`, by name. */
export function loadModel(document: unknown, needed?: Signature): Policy {
  return blamingModel(document, (): Policy => {
    const policy = openPolicy(document);
    if (needed) checkFit("the model", signatureIn(policy), needed);
    return policy;
  });
}

export function openPolicy(document: unknown): Policy {
  return isImported(document) ? importedPolicy(document) : densePolicy(parseModel(document));
}

export function densePolicy(model: Model): Policy {
  return new Policy(parseSignature(model), {
    shape: [model.features.width],
    outputs: ["logits"],
    logits: "logits",
    infer: (choice, features, _shape, masks) => ({
      logits: inferenceFor(model, choice).infer(
        features,
        masks && model.features.perAction ? Uint32Array.from(masks) : undefined,
      ),
    }),
  });
}

/** The same sizes and normalisation, with the weights that training starts from. One from ONNX gets the default sizes. */
export function untrainedPolicy(document: unknown, seed: number): Policy {
  const trained = isImported(document) ? null : parseModel(document);
  const fresh = randomModel(parseSignature(document), trained ? hiddenSizes(trained) : DEFAULT_HIDDEN, seed);
  return densePolicy({ ...fresh, ...trained, layers: fresh.layers });
}

function importedPolicy(document: ImportedDocument): Policy {
  return new Policy(document.features ? parseSignature(document) : null, runGraph(document.graph));
}

export function signatureIn({ signature }: Policy): Signature {
  if (signature) return signature;
  throw new InputError("the model was imported without naming its features and actions");
}

/** `+model=` notes in a document which file it came from. */
export function blamingModel<T>(document: unknown, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { file = "model.json" } = (document ?? {}) as { file?: string };
    throw new InputError(`${file}: ${messageOf(error)}`, { cause: error });
  }
}
