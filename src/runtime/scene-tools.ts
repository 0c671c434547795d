import { noDrawing } from "../core/annotations.js";
import type { ParameterValues } from "../core/parameters.js";
import { Random } from "../core/random.js";
import { type Backend, noSpan, type Tools } from "../core/tools.js";

/** What a scene of any game may say about the bot that is shown it. */
export interface SceneSettings<Parameter extends string> {
  /** `wasm` by default. */
  readonly backend?: Backend;
  readonly parameters?: ParameterValues<Parameter>;
  readonly seed?: number;
}

/** The tools of a turn outside a game: no deadline, no drawing, and the console for a log. */
export function sceneTools<Parameter extends string>(settings: SceneSettings<Parameter>): Tools<Parameter> {
  return {
    backend: settings.backend ?? "wasm",
    parameters: settings.parameters ?? ({} as ParameterValues<Parameter>),
    random: new Random(settings.seed ?? 0),
    deadline: { remainingMs: (): number => Number.POSITIVE_INFINITY },
    log: console.log,
    draw: noDrawing,
    span: noSpan,
  };
}
