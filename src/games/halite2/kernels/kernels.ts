import { selectBackend, type Twins } from "../../../backend/select-backend.js";
import type { Backend, Span } from "../../../core/tools.js";
import { findClosestApproach, findEncounters } from "./approach-calls.js";
import type { Core } from "./core.js";
import { COSINES, SINES } from "./directions.js";
import { navigateFleet } from "./navigation-call.js";
import { NearbySearch } from "./nearby-search.js";
import { type Skirmish, type SkirmishResult, searchSkirmish } from "./skirmish-call.js";
import { twinCore } from "./twin/index.js";
import type { Approach, Course, Encounter, Goal, Located, Motion, Space } from "./types.js";
import { createWasmCore } from "./wasm-core.js";

/**
 * One backend's kernels, on objects. Every call brings its whole input, so all the games of a process
 * share one instance, and a call that was interrupted spoils nothing for the next.
 */
export class Kernels {
  private readonly core: Core;
  private readonly search: NearbySearch;

  constructor(core: Core) {
    core.buffers.cosines.set(COSINES);
    core.buffers.sines.set(SINES);
    this.core = core;
    this.search = new NearbySearch(core);
  }

  /** For each origin, its `limit` nearest within `radius`. `bodies` is indexed once and must not change. */
  nearby<Body extends Located>(
    bodies: readonly Body[],
    origins: readonly Located[],
    limit: number,
    radius: number,
  ): Body[][] {
    return this.search.find(bodies, origins, limit, radius);
  }

  closestApproach(first: Motion, second: Motion): Approach {
    return findClosestApproach(this.core, first, second);
  }

  encounters<Body extends Motion>(bodies: readonly Body[], distance: number): Encounter<Body>[] {
    return findEncounters(this.core, bodies, distance);
  }

  /** A move for each goal. Ships with neither a goal nor a course stand still. */
  navigate(space: Space, courses: readonly Course[], goals: readonly Goal[]): Int32Array {
    return navigateFleet(this.core, space, courses, goals);
  }

  fight(skirmish: Skirmish): SkirmishResult {
    return searchSkirmish(this.core, skirmish);
  }
}

let wasmKernels: Kernels | undefined;
let twinKernels: Kernels | undefined;

const twins: Twins<Kernels> = {
  wasm: (): Kernels => (wasmKernels ??= new Kernels(createWasmCore())),
  ts: (): Kernels => (twinKernels ??= new Kernels(twinCore)),
};

export function kernelsFor(choice: { readonly backend: Backend; readonly span?: Span }): Kernels {
  return selectBackend(twins, choice);
}
