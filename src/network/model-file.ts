import { blamingFile, readText } from "../io/files.js";
import { writeWhole } from "../io/whole-file.js";
import type { Model } from "./model.js";
import { makeModelDocument, parseModel } from "./model-document.js";

const MAX_MODEL_BYTES: number = 32 * 2 ** 20;

export function readModel(path: string): Model {
  const text = readText(path, MAX_MODEL_BYTES);
  return blamingFile(path, (): Model => parseModel(JSON.parse(text)));
}

export function writeModel(path: string, model: Model): void {
  writeWhole(path, `${JSON.stringify(makeModelDocument(model), null, 2)}\n`);
}
