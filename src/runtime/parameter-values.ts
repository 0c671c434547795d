import type { Bot } from "../core/bot.js";
import { InputError } from "../core/errors.js";
import type { Parameter, ParameterTable, ParameterValues } from "../core/parameters.js";

/** The bot's declared values, with `overrides` checked against their ranges and laid over them. */
export function resolveParameters(
  bot: Pick<Bot, "name" | "parameters">,
  overrides: ParameterValues = {},
): ParameterValues {
  const declared = bot.parameters ?? {};
  const values: Record<string, number> = {};
  for (const [name, { value }] of Object.entries(declared)) values[name] = value;
  for (const [name, value] of Object.entries(overrides)) {
    if (!Object.hasOwn(declared, name)) {
      const known = Object.keys(declared).join(", ") || "none";
      throw new InputError(`${bot.name} has no parameter "${name}" (it has ${known})`);
    }
    const { min, max, integer } = declared[name];
    if (!(value >= min && value <= max) || (integer && !Number.isInteger(value))) {
      const kind = integer ? "a whole number" : "a number";
      throw new InputError(`${bot.name}: ${name} must be ${kind} from ${min} to ${max}, not ${value}`);
    }
    values[name] = value;
  }
  return values;
}

/** The bot's parameters as plain data, with `overrides` for their values. */
export function declaredParameters(
  bot: Pick<Bot, "name" | "parameters">,
  overrides?: ParameterValues,
): ParameterTable {
  const parameters: Record<string, Parameter> = { ...bot.parameters };
  for (const [name, value] of Object.entries(resolveParameters(bot, overrides))) {
    const { min, max, integer, fixed } = parameters[name];
    parameters[name] = { value, min, max, integer, fixed };
  }
  return parameters;
}
