import { InputError } from "../../core/errors.js";
import type { ParameterTable, ParameterValues } from "../../core/parameters.js";
import { parseBotSettings } from "../../loader/bot-settings.js";
import { resolveParameters } from "../../runtime/parameter-values.js";

/** The values that turn one rule off. */
export interface Removal {
  /** As it was typed. */
  readonly setting: string;
  readonly values: ParameterValues;
  /** The parameter files that it names. */
  readonly files: readonly string[];
}

/** Refuses settings that would measure nothing, or that could not be told apart. */
export function readRemovals(
  name: string,
  parameters: ParameterTable,
  settings: readonly string[],
): Removal[] {
  const owners = new Map<string, string>();
  return settings.map((setting: string): Removal => {
    const refuse = (problem: string): never => {
      throw new InputError(`setting "${setting}": ${problem}`);
    };
    const parsed = parseBotSettings(setting, `${name}+${setting}`);
    if ((parsed.backend ?? parsed.model) !== undefined) refuse("only parameters can be ablated");
    const values = parsed.parameters ?? {};
    resolveParameters({ name, parameters }, values);
    const named = Object.keys(values);
    if (named.every((key: string): boolean => values[key] === parameters[key].value))
      refuse(`${name} has that already, so nothing would change`);
    for (const key of named) {
      if (owners.has(key)) refuse(`${key} is also set by "${owners.get(key)}"; test them in separate runs`);
      owners.set(key, setting);
    }
    return { setting, values, files: parsed.settingFiles ?? [] };
  });
}
