import { type Exports, kernels } from "#wasm/ants/simulation";
import { type BackendChoice, selectBackend } from "../../../backend/select-backend.js";

/** The rules of `assembly/ants/simulation`. A method leaves its state alone; one that it returns lasts until the next call. */
export class Rules {
  private readonly core: Exports;
  private result: Int32Array = new Int32Array(0);

  constructor(core: Exports) {
    this.core = core;
  }

  step(state: Int32Array, orders: Uint8Array): Int32Array {
    this.hold(state, orders).stepHeld();
    return this.result;
  }

  rollOut(state: Int32Array, plan: readonly Uint8Array[], turns: number, noOrders: Uint8Array): Int32Array {
    const core = this.hold(state);
    for (let turn = 0; turn < turns; turn++) {
      if (turn <= plan.length) core.heldOrders.set(plan[turn] ?? noOrders);
      if (!core.stepHeld()) break;
    }
    return this.result;
  }

  fight(state: Int32Array, orders: Uint8Array): Int32Array {
    this.hold(state, orders).fightHeld();
    return this.result;
  }

  grow(state: Int32Array, orders: Uint8Array): Int32Array {
    this.hold(state, orders).growHeld();
    return this.result;
  }

  countLead(state: Int32Array, share: number): Int32Array {
    this.hold(state).countLeadHeld(share);
    return this.result;
  }

  endIfDue(state: Int32Array): Int32Array {
    this.hold(state).endHeldIfDue();
    return this.result;
  }

  eject(state: Int32Array, player: number): Int32Array {
    this.hold(state).ejectHeld(player);
    return this.result;
  }

  earlyEnding(state: Int32Array): number {
    return this.hold(state).earlyEndingHeld();
  }

  canClimb(state: Int32Array, player: number): boolean {
    return this.hold(state).canClimbHeld(player);
  }

  private hold(state: Int32Array, orders?: Uint8Array): Exports {
    const { core } = this;
    if (this.result.length !== state.length) this.result = core.heldState.subarray(0, state.length);
    this.result.set(state);
    if (orders !== undefined) core.heldOrders.set(orders);
    return core;
  }
}

export function openRules(choice: BackendChoice): Rules {
  return selectBackend(kernels, choice, Rules);
}
