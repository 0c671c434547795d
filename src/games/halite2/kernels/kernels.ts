import { type Exports, kernels } from "#wasm/halite2";
import { type BackendChoice, selectBackend } from "../../../backend/select-backend.js";
import { findClosestApproach, findEncounters, findUnsafeShips } from "./approach-calls.js";
import { COSINES, SINES } from "./directions.js";
import { navigateFleet } from "./navigation-call.js";
import { NO_RECOLLECTION } from "./navigation-memory.js";
import { NearbySearch } from "./nearby-search.js";
import { type Skirmish, type SkirmishResult, searchSkirmish } from "./skirmish-call.js";
import type {
  Approach,
  Course,
  Crowd,
  Encounter,
  Goal,
  Located,
  Motion,
  Navigation,
  Recollection,
  Space,
} from "./types.js";

/**
 * One backend's kernels, on objects. Every call brings its whole input, so all the games of a process
 * share one instance, and a call that was interrupted spoils nothing for the next.
 */
export class Kernels {
  private readonly core: Exports;
  private readonly search: NearbySearch;

  constructor(core: Exports) {
    core.cosines.set(COSINES);
    core.sines.set(SINES);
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

  crowds(bodies: readonly Located[], origins: readonly Located[], radius: number): Crowd[] {
    return this.search.crowds(bodies, origins, radius);
  }

  closestApproach(first: Motion, second: Motion): Approach {
    return findClosestApproach(this.core, first, second);
  }

  encounters<Body extends Motion>(bodies: readonly Body[], distance: number): Encounter<Body>[] {
    return findEncounters(this.core, bodies, distance);
  }

  unsafeShips(
    space: Space,
    owner: number,
    courses: readonly (Course | undefined)[],
    margin: number,
  ): number[] {
    return findUnsafeShips(this.core, space, owner, courses, margin);
  }

  /** A move for each goal. Ships with neither a goal nor a course stand still. */
  navigate(
    space: Space,
    courses: readonly Course[],
    goals: readonly Goal[],
    recalled: Recollection = NO_RECOLLECTION,
  ): Navigation {
    return navigateFleet(this.core, space, courses, goals, recalled);
  }

  fight(skirmish: Skirmish): SkirmishResult {
    return searchSkirmish(this.core, skirmish);
  }
}

export function kernelsFor(choice: BackendChoice): Kernels {
  return selectBackend(kernels, choice, Kernels);
}
