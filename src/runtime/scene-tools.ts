import { noDrawing } from "../core/annotations.js";
import type { Parameter, ParameterTable, ParameterValues } from "../core/parameters.js";
import { Random } from "../core/random.js";
import { type Backend, type Deadline, noSpan, type Tools } from "../core/tools.js";
import { Countdown, thinkingMs } from "./countdown.js";

/** What a scene of any game may say about the bot that is shown it. */
export interface SceneSettings<Name extends string> {
  /** `wasm` by default. */
  readonly backend?: Backend;
  /** Values, or a bot's own `parameters` for the values that it declares. */
  readonly parameters?: ParameterValues<Name> | ParameterTable<Name>;
  /** For `turn.random`. */
  readonly seed?: number;
}

/** A game's official limits. */
export interface TimeLimits {
  readonly setupMs: number;
  readonly turnMs: number;
}

/** A scene may be made long before it is played, so its time runs from the first look at the clock. */
export class SceneDeadline implements Deadline {
  private readonly limits: TimeLimits;
  private phase: keyof TimeLimits = "turnMs";
  private countdown: Countdown | null = null;

  constructor(limits: TimeLimits) {
    this.limits = limits;
  }

  begin(phase: keyof TimeLimits): void {
    this.phase = phase;
    this.countdown = null;
  }

  readonly remainingMs = (): number => {
    if (this.countdown === null) {
      this.countdown = new Countdown();
      this.countdown.restart(thinkingMs(this.limits[this.phase]));
    }
    return this.countdown.remainingMs();
  };
}

/** The tools of a turn outside a game: no interruption, no drawing, and the console for a log. */
export function sceneTools<Name extends string>(
  settings: SceneSettings<Name>,
  limits: TimeLimits = { setupMs: 1000, turnMs: 1000 },
): Tools<Name> {
  const values: Record<string, number> = {};
  for (const [name, given] of Object.entries<number | Parameter>(settings.parameters ?? {})) {
    values[name] = typeof given === "number" ? given : given.value;
  }
  return {
    backend: settings.backend ?? "wasm",
    parameters: values as ParameterValues<Name>,
    random: new Random(settings.seed ?? 0),
    deadline: new SceneDeadline(limits),
    log: console.log,
    draw: noDrawing,
    span: noSpan,
  };
}
