import type { Exports } from "#wasm/ants";
import type { Size } from "../../../core/match.js";

/** The kernel's input, laid out as `assembly/ants/combat/buffers.ts` describes. It must be valid: only `verify` checks. */
export interface FightScene {
  readonly size: Size;
  readonly radius2: number;
  readonly replyCount: number;
  readonly rounds: number;
  readonly seed: number;
  readonly fighterSquares: readonly number[];
  readonly stakes: Float64Array;
  readonly foeSquares: readonly number[];
  readonly foeOwners: readonly number[];
  readonly foeWorths: readonly number[];
  readonly foeSteps: Int32Array;
}

export interface FightOutcome {
  readonly steps: Int32Array;
  readonly fighterDeaths: Int32Array;
  readonly foeDeaths: Int32Array;
}

export class CombatKernels {
  private readonly core: Exports;

  constructor(core: Exports) {
    this.core = core;
  }

  searchFight(scene: FightScene): FightOutcome {
    const { core } = this;
    const fighterCount = scene.fighterSquares.length;
    const foeCount = scene.foeSquares.length;
    core.fighterSquares.set(scene.fighterSquares);
    core.stakes.set(scene.stakes);
    core.foeSquares.set(scene.foeSquares);
    core.foeOwners.set(scene.foeOwners);
    core.foeWorths.set(scene.foeWorths);
    core.foeSteps.set(scene.foeSteps);
    core.setSize(scene.size.width, scene.size.height);
    core.searchFight(fighterCount, foeCount, scene.replyCount, scene.radius2, scene.rounds, scene.seed);
    return {
      steps: core.steps.slice(0, fighterCount),
      fighterDeaths: core.fighterDeaths.slice(0, fighterCount),
      foeDeaths: core.foeDeaths.slice(0, foeCount),
    };
  }
}
