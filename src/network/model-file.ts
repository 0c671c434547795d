import { InputError } from "../core/errors.js";
import { blamingFile, readText } from "../io/files.js";
import { writeWhole } from "../io/whole-file.js";
import { openPolicy } from "./load-model.js";
import type { Model } from "./model.js";
import {
  type ImportedDocument,
  type ModelDocument,
  makeModelDocument,
  parseModel,
} from "./model-document.js";
import type { Policy } from "./policy.js";

export const MAX_MODEL_BYTES: number = 32 * 2 ** 20;

/** A dense model, which can be trained further. */
export function readModel(path: string): Model {
  const text = readText(path, MAX_MODEL_BYTES);
  return blamingFile(path, (): Model => parseModel(JSON.parse(text)));
}

/** A model of either kind. */
export function readPlayable(path: string): Policy {
  const text = readText(path, MAX_MODEL_BYTES);
  return blamingFile(path, (): Policy => openPolicy(JSON.parse(text)));
}

export function writeModel(path: string, model: Model): void {
  writeWhole(path, modelText(makeModelDocument(model)));
}

export function modelText(document: ModelDocument | ImportedDocument): string {
  const text = `${JSON.stringify(document, null, "graph" in document ? 0 : 2)}\n`;
  if (Buffer.byteLength(text) > MAX_MODEL_BYTES)
    throw new InputError(
      `the model's file would be larger than the limit of ${MAX_MODEL_BYTES / 2 ** 20} MiB`,
    );
  return text;
}
