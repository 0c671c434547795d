import { dirname } from "node:path";
import * as v from "valibot";
import { InputError } from "../core/errors.js";
import type { ParameterTable, ParameterValues } from "../core/parameters.js";
import { checkShape, finiteNumber, knownFields, readDeclaration } from "../io/check-shape.js";
import { blamingFile, statOf } from "../io/files.js";
import { declaredParameters } from "../runtime/parameter-values.js";
import { parseBotSettings } from "./bot-settings.js";
import type { CommandSource } from "./bot-source.js";
import { moveCommand, withVariables } from "./command-line.js";

const FORMAT = "halyard-bot";
const VERSION = 1;
/** The shell's own `${name}` is left alone. */
const PLACEHOLDER: RegExp = /(?<!\$)\{([a-z_]\w*)\}/gi;

const SCHEMA: v.GenericSchema<unknown, { command: string; parameters: ParameterTable }> = knownFields({
  format: v.string(),
  version: v.number(),
  command: v.pipe(
    v.string('expected one command line, such as "python3 bot.py --caution {caution}"'),
    v.trim(),
    v.regex(/^[^\0]+$/, "expected a command line"),
  ),
  parameters: v.optional(
    v.record(
      v.pipe(v.string(), v.regex(/^[a-z_]\w*$/i, "a name may hold only letters, digits and _")),
      knownFields({
        value: finiteNumber,
        min: finiteNumber,
        max: finiteNumber,
        integer: v.optional(v.boolean()),
        fixed: v.optional(v.boolean()),
      }),
    ),
    {},
  ),
});

/** Reads a `<bot>` argument that is a bot file, perhaps with `+<setting>`s. Null for any other. */
export function resolveBotFile(argument: string): CommandSource | null {
  for (const { index, 0: ending } of argument.matchAll(/\.json(?=\+|$)/gi)) {
    const path = argument.slice(0, index + ending.length);
    if (!statOf(path)?.isFile()) continue;
    const settings = path === argument ? {} : parseBotSettings(argument.slice(path.length + 1), argument);
    if (settings.backend !== undefined || settings.model !== undefined)
      throw new InputError(`bot "${argument}": only a module has a backend or a model`);
    const { command, parameters } = readBotFile(path);
    const template = moveCommand(command, dirname(path), ".");
    const settingFiles = [path, ...(settings.settingFiles ?? [])];
    const source = {
      kind: "command",
      name: argument,
      command: template,
      searched: template,
      settingFiles,
    } as const;
    return withParameters({ ...source, declared: { template, parameters } }, settings.parameters);
  }
  return null;
}

/** A value takes the place of its `{name}`. One that has no place goes in the variable of that name. */
export function withParameters(source: CommandSource, values?: ParameterValues): CommandSource {
  if (source.declared === undefined) return source;
  const { template } = source.declared;
  const parameters = declaredParameters(
    { name: source.name, parameters: source.declared.parameters },
    values,
  );
  const placed = placeholdersIn(template);
  const assignments = Object.keys(parameters)
    .filter((name: string): boolean => !placed.includes(name))
    .map((name: string): string => `${name}=${parameters[name].value}`);
  const line = template.replace(PLACEHOLDER, (_all, name: string): string => String(parameters[name].value));
  const given = { ...source.declared.given, ...values };
  return { ...source, command: withVariables(line, assignments), declared: { template, parameters, given } };
}

function readBotFile(path: string): v.InferOutput<typeof SCHEMA> {
  const document = readDeclaration(path, "a bot file", FORMAT, VERSION);
  return blamingFile(path, (): v.InferOutput<typeof SCHEMA> => {
    const { command, parameters } = checkShape(SCHEMA, document);
    const unknown = placeholdersIn(command).find((name) => !Object.hasOwn(parameters, name));
    if (unknown !== undefined) throw new InputError(`command: {${unknown}} is not one of its parameters`);
    for (const [name, { value, min, max, integer }] of Object.entries(parameters)) {
      if (value >= min && value <= max && (!integer || Number.isInteger(value))) continue;
      const kind = integer ? "a whole number" : "a number";
      throw new InputError(`parameters.${name}.value: must be ${kind} from ${min} to ${max}, not ${value}`);
    }
    return { command, parameters };
  });
}

function placeholdersIn(command: string): string[] {
  return Array.from(command.matchAll(PLACEHOLDER), ([, name]: RegExpExecArray): string => name);
}
