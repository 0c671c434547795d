import { InputError } from "../core/errors.js";
import type { ParameterValues } from "../core/parameters.js";
import { BACKENDS, type Backend } from "../core/tools.js";
import { readParametersFile } from "./parameters-file.js";

export interface BotSettings {
  readonly parameters?: ParameterValues;
  readonly backend?: Backend;
  /** A file to stand in for the `model.json` that the bot imports. */
  readonly model?: string;
  /** The parameter files and models that were named. */
  readonly settingFiles?: readonly string[];
}

/** A plus sign, except the one in a number such as 1e+3 or =+3. */
const SEPARATOR: RegExp = /(?<!=[-+]?[\d.]+e|=)\+/i;
const DECIMAL: RegExp = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** Reads what follows a bot's first `+`: `name=value`, `backend=ts`, `model=file` and `file.json`, the later ones winning. */
export function parseBotSettings(text: string, argument: string): BotSettings {
  let settings: BotSettings = {};
  for (const part of text.split(SEPARATOR)) {
    const next = parseSetting(part.trim(), argument);
    const parameters = { ...settings.parameters, ...next.parameters };
    const settingFiles = [...(settings.settingFiles ?? []), ...(next.settingFiles ?? [])];
    settings = { ...settings, ...next, parameters, ...(settingFiles.length > 0 && { settingFiles }) };
  }
  return settings;
}

function parseSetting(text: string, argument: string): BotSettings {
  const [, model] = /^model\s*=\s*(.+)$/.exec(text) ?? [];
  if (model !== undefined && !DECIMAL.test(model)) return { model, settingFiles: [model] };
  if (/\.json$/i.test(text)) return { parameters: readParametersFile(text), settingFiles: [text] };
  const refuse = (problem: string): never => {
    throw new InputError(`bot "${argument}": ${problem}`);
  };
  const [, name, value] =
    /^([^=]+?)\s*=\s*(.*)$/.exec(text) ?? refuse(`"${text}" is neither name=value nor a .json file`);
  if (name === "backend") {
    const backend = BACKENDS.find((known: Backend): boolean => known === value.toLowerCase());
    return { backend: backend ?? refuse(`the backend is one of ${BACKENDS.join(", ")}, not "${value}"`) };
  }
  if (!DECIMAL.test(value) || !Number.isFinite(Number(value)))
    refuse(`${name} must be a number such as 2.5, not "${value}"`);
  return { parameters: { [name]: Number(value) } };
}
