import { InputError } from "../core/errors.js";
import { checkVersion } from "../core/format-version.js";
import type { ParameterValues } from "../core/parameters.js";
import { blamingFile, readText } from "../io/files.js";
import type { Output } from "../io/whole-file.js";

const FORMAT = "halyard-parameters";
const VERSION = 1;
const MAX_PARAMETERS_BYTES: number = 2 ** 20;

export function writeParametersFile(output: Output, parameters: ParameterValues): void {
  output.write(`${JSON.stringify({ format: FORMAT, version: VERSION, parameters }, null, 2)}\n`);
}

/** Reads what `tune` writes, or a plain object of numbers. */
export function readParametersFile(path: string): ParameterValues {
  const text = readText(path, MAX_PARAMETERS_BYTES);
  return blamingFile(path, (): ParameterValues => {
    const document = JSON.parse(text);
    if (document?.format !== FORMAT) return numbersIn(document);
    checkVersion("a parameters file", document.version, VERSION);
    return numbersIn(document.parameters);
  });
}

function numbersIn(values: unknown): ParameterValues {
  if (typeof values !== "object" || values === null || Array.isArray(values)) {
    throw new InputError('expected an object of parameters, such as { "caution": 3 }');
  }
  for (const [name, value] of Object.entries(values)) {
    if (typeof value !== "number")
      throw new InputError(`${name} must be a number, not ${JSON.stringify(value)}`);
    if (!Number.isFinite(value)) throw new InputError(`${name} must be a finite number`);
  }
  return values as ParameterValues;
}
