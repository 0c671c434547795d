import wasm from "#wasm/ants";
import { loadWasm } from "../../../backend/load-wasm.js";
import { selectBackend } from "../../../backend/select-backend.js";
import type { Size } from "../../../core/match.js";
import type { Backend, Span } from "../../../core/tools.js";
import * as buffers from "./twin/buffers.js";
import { setSize } from "./twin/range.js";
import { searchFight } from "./twin/search.js";

/** The kernel's input, laid out as `twin/buffers.ts` describes. It must be valid: WASM checks nothing. */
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

type Buffers = Omit<typeof buffers, "MAX_ANTS" | "STEP_COUNT">;

interface Calls {
  readonly setSize: typeof setSize;
  readonly searchFight: typeof searchFight;
}

/** Both backends have the same buffers and the same calls. */
export class CombatKernels {
  private readonly core: Buffers & Calls;

  constructor(core: Buffers & Calls) {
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

const twin: Buffers & Calls = { ...buffers, setSize, searchFight };

function loadCore(): Buffers & Calls {
  const exports = loadWasm<Record<keyof Buffers, WebAssembly.Global> & Calls>(wasm);
  const { buffer } = exports.memory;
  const words = (name: keyof Buffers): Int32Array =>
    new Int32Array(buffer, exports[name].value, twin[name].length);
  const reals = (name: keyof Buffers): Float64Array =>
    new Float64Array(buffer, exports[name].value, twin[name].length);
  return {
    fighterSquares: words("fighterSquares"),
    stakes: reals("stakes"),
    foeSquares: words("foeSquares"),
    foeOwners: words("foeOwners"),
    foeWorths: reals("foeWorths"),
    foeSteps: words("foeSteps"),
    steps: words("steps"),
    fighterDeaths: words("fighterDeaths"),
    foeDeaths: words("foeDeaths"),
    setSize: exports.setSize,
    searchFight: exports.searchFight,
  };
}

let sharedInstance: CombatKernels | null = null;

export function openCombat(choice: { readonly backend: Backend; readonly span?: Span }): CombatKernels {
  const twins = {
    wasm: (): CombatKernels => {
      sharedInstance ??= new CombatKernels(loadCore());
      return sharedInstance;
    },
    ts: (): CombatKernels => new CombatKernels(twin),
  };
  return selectBackend(twins, choice);
}
