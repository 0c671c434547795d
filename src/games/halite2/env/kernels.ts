import { type Exports, GROUPS, kernels, NEIGHBOURS_SIZE } from "#wasm/halite2/env";
import { PLANET_SIZE, PLANETS, SHIP_SIZE } from "#wasm/halite2/simulation";
import { selectBackend } from "../../../backend/select-backend.js";
import type { View } from "./controls.js";

export interface Neighbours {
  readonly groupSizes: Int32Array;
  /** `NEIGHBOURS_SIZE` numbers for each ship. */
  readonly lists: Int32Array;
}

/** Results are views that the next call overwrites. */
class Kernels {
  constructor(private readonly core: Exports) {}

  survey(view: View, mostShips: number, range: number): Neighbours {
    const { core } = this;
    this.load(view);
    const count = core.surveyFleet(view.me, mostShips, range);
    return {
      groupSizes: core.groupSizes.subarray(0, GROUPS),
      lists: core.neighbours.subarray(0, count * NEIGHBOURS_SIZE),
    };
  }

  steer(view: View, goals: readonly number[], count: number, isTight: boolean): Int32Array {
    const { core } = this;
    this.load(view);
    core.goals.set(goals);
    core.steerFleet(view.me, count, isTight);
    return core.moves.subarray(0, count);
  }

  private load({ flat }: View): void {
    this.core.state.set(
      flat.numbers.subarray(0, PLANETS + flat.planetCount * PLANET_SIZE + flat.shipCount * SHIP_SIZE),
    );
  }
}

export function kernelsOf(view: View): Kernels {
  return selectBackend(kernels, view, Kernels);
}
