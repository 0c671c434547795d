import { noDrawing } from "../core/annotations.js";
import type { Parameter, ParameterTable, ParameterValues } from "../core/parameters.js";
import { Random } from "../core/random.js";
import { type Backend, noSpan, type Tools } from "../core/tools.js";

/** What a scene of any game may say about the bot that is shown it. */
export interface SceneSettings<Name extends string> {
  /** `wasm` by default. */
  readonly backend?: Backend;
  /** Values, or a bot's own `parameters` for the values that it declares. */
  readonly parameters?: ParameterValues<Name> | ParameterTable<Name>;
  /** For `turn.random`. */
  readonly seed?: number;
}

/** The tools of a turn outside a game: no deadline, no drawing, and the console for a log. */
export function sceneTools<Name extends string>(settings: SceneSettings<Name>): Tools<Name> {
  const values: Record<string, number> = {};
  for (const [name, given] of Object.entries<number | Parameter>(settings.parameters ?? {})) {
    values[name] = typeof given === "number" ? given : given.value;
  }
  return {
    backend: settings.backend ?? "wasm",
    parameters: values as ParameterValues<Name>,
    random: new Random(settings.seed ?? 0),
    deadline: { remainingMs: (): number => Number.POSITIVE_INFINITY },
    log: console.log,
    draw: noDrawing,
    span: noSpan,
  };
}
