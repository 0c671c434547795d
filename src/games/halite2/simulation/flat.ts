import * as at from "#wasm/halite2/simulation";
import type { FlatSimulation, SimulatedStanding } from "../../../core/simulation.js";
import { FlatState } from "../../../runtime/simulation.js";
import { legalAngle, legalThrust, packMove } from "../sdk/order.js";

const LAYOUT = {
  ship: {
    size: at.SHIP_SIZE,
    x: at.SHIP_X,
    y: at.SHIP_Y,
    id: at.SHIP_ID,
    owner: at.SHIP_OWNER,
    health: at.SHIP_HEALTH,
    status: at.SHIP_STATUS,
    planet: at.SHIP_PLANET,
    progress: at.SHIP_PROGRESS,
  },
  planet: {
    size: at.PLANET_SIZE,
    x: at.PLANET_X,
    y: at.PLANET_Y,
    radius: at.PLANET_RADIUS,
    health: at.PLANET_HEALTH,
    owner: at.PLANET_OWNER,
    spots: at.PLANET_SPOTS,
    attached: at.PLANET_ATTACHED,
    docked: at.PLANET_DOCKED,
    production: at.PLANET_PRODUCTION,
  },
} as const;

/** Orders are listed by ship id. */
export interface Flat extends FlatSimulation<Int32Array> {
  /** The whole state as doubles, which is how a kernel takes it. */
  readonly numbers: Float64Array;
  /** A record for each of the `shipCount` living ships, by rising id. */
  readonly ships: Float64Array;
  readonly shipCount: number;
  /** A record for each id under `planetCount`. A destroyed planet has no health. */
  readonly planets: Float64Array;
  readonly planetCount: number;
  /** The size of a record, and where each field is in it. */
  readonly layout: typeof LAYOUT;
  /** Both numbers are rounded and brought into range. */
  thrustOrder(thrust: number, angle: number): number;
  dockOrder(planetId: number): number;
  undockOrder(): number;
}

export type RolloutScore = "built" | "health";

/** Views of the part of a state that is in use. Each is made once, so that a step allocates nothing. */
class UsedParts {
  private readonly numbers: Float64Array;
  private readonly views: Map<number, Float64Array> = new Map();

  constructor(numbers: Float64Array) {
    this.numbers = numbers;
  }

  get(leastShips: number = 0): Float64Array {
    const { numbers, views } = this;
    const ships = (Math.max(numbers[at.SHIP_COUNT], leastShips) + at.SHIP_BLOCK - 1) & -at.SHIP_BLOCK;
    const length = firstShipOf(numbers) + ships * at.SHIP_SIZE;
    let view = views.get(length);
    if (view === undefined) {
      view = numbers.subarray(0, length);
      views.set(length, view);
    }
    return view;
  }
}

/** Each method works on a copy of the state, and returns a view of the result that the next call overwrites. */
export class Rules {
  private readonly core: at.Exports;
  private readonly used: UsedParts;

  constructor(core: at.Exports) {
    this.core = core;
    this.used = new UsedParts(core.state);
  }

  /** The result also covers the places of the ships that were lost. */
  step(state: Float64Array, orders: Int32Array): Float64Array {
    const { core } = this;
    core.state.set(state);
    core.orders.set(orders);
    core.play();
    return this.used.get(state[at.SHIP_COUNT]);
  }

  rollOut(
    state: Float64Array,
    plan: readonly Int32Array[],
    turns: number,
    noOrders: Int32Array,
  ): Float64Array {
    const { core } = this;
    core.state.set(state);
    for (let turn = 0; turn < turns && core.state[at.IS_OVER] === 0; turn++) {
      if (turn <= plan.length) core.orders.set(plan[turn] ?? noOrders);
      core.play();
    }
    return this.used.get();
  }
}

/** What a state and its clones have in common. */
export interface Family {
  readonly rules: Rules;
  readonly players: readonly number[];
  readonly noOrders: Int32Array;
  readonly rolloutScore: RolloutScore;
}

export class Halite2State extends FlatState<Int32Array> implements Flat {
  readonly numbers: Float64Array;
  readonly players: readonly number[];
  readonly layout: typeof LAYOUT = LAYOUT;
  protected readonly noOrders: Int32Array;
  private readonly family: Family;
  // Made on demand, to keep a clone cheap.
  private used: UsedParts | null = null;
  private shipView: Float64Array | null = null;
  private planetView: Float64Array | null = null;

  constructor(numbers: Float64Array, family: Family) {
    super(new Uint8Array(numbers.buffer));
    this.numbers = numbers;
    this.family = family;
    this.players = family.players;
    this.noOrders = family.noOrders;
  }

  get number(): number {
    return this.numbers[at.TURN];
  }

  get isOver(): boolean {
    return this.numbers[at.IS_OVER] !== 0;
  }

  get shipCount(): number {
    return this.numbers[at.SHIP_COUNT];
  }

  get planetCount(): number {
    return this.numbers[at.PLANET_COUNT];
  }

  get ships(): Float64Array {
    this.shipView ??= this.numbers.subarray(firstShipOf(this.numbers));
    return this.shipView;
  }

  get planets(): Float64Array {
    this.planetView ??= this.numbers.subarray(at.PLANETS, firstShipOf(this.numbers));
    return this.planetView;
  }

  thrustOrder(thrust: number, angle: number): number {
    const order = packMove({ thrust: legalThrust(thrust), angle: legalAngle(angle) });
    if (Number.isNaN(order)) throw new RangeError(`there is no thrust of ${thrust} at ${angle} degrees`);
    return order;
  }

  dockOrder(planetId: number): number {
    if (Number.isInteger(planetId) && planetId >= 0) return at.DOCK - planetId;
    throw new RangeError(`dockOrder() takes a planet's id, not ${planetId}`);
  }

  undockOrder(): number {
    return at.UNDOCK;
  }

  clone(): Halite2State {
    return new Halite2State(this.numbers.slice(), this.family);
  }

  /** One of the `PLAYER_` fields, by player. */
  playerValues(field: number): number[] {
    return this.players.map((player) => this.numbers[playerAt(player) + field]);
  }

  standings(): SimulatedStanding[] {
    const [lasted, built, dealt] = [at.PLAYER_LASTED, at.PLAYER_BUILT, at.PLAYER_DEALT].map((field) =>
      this.playerValues(field),
    );
    const lead = (one: number, other: number): number =>
      lasted[one] - lasted[other] || built[one] - built[other] || dealt[one] - dealt[other];
    return this.players.map((player: number): SimulatedStanding => {
      const rank = 1 + this.players.filter((other) => lead(other, player) > 0).length;
      return { player, rank, score: built[player] };
    });
  }

  protected play(orders: Int32Array): void {
    this.numbers.set(this.family.rules.step(this.usedPart(), orders));
  }

  protected rollOut(plan: readonly Int32Array[], turns: number, scores: Float64Array, first: number): void {
    const end = this.family.rules.rollOut(this.usedPart(), plan, turns, this.noOrders);
    if (this.family.rolloutScore === "built") {
      for (const player of this.players) scores[first + player] = end[playerAt(player) + at.PLAYER_BUILT];
      return;
    }
    for (let left = end[at.SHIP_COUNT], ship = firstShipOf(end); left > 0; left--, ship += at.SHIP_SIZE) {
      scores[first + end[ship + at.SHIP_OWNER]] += end[ship + at.SHIP_HEALTH];
    }
  }

  protected isSameGame(saved: Uint8Array): boolean {
    const bytes = Float64Array.BYTES_PER_ELEMENT;
    for (let byte = bytes * at.WIDTH; byte < bytes * at.PLAYERS; byte++) {
      if (saved[byte] !== this.state[byte]) return false;
    }
    return true;
  }

  private usedPart(): Float64Array {
    this.used ??= new UsedParts(this.numbers);
    return this.used.get();
  }
}

export function playerAt(player: number): number {
  return at.PLAYERS + player * at.PLAYER_SIZE;
}

function firstShipOf(numbers: Float64Array): number {
  return at.PLANETS + (numbers[at.PLANET_COUNT] | 0) * at.PLANET_SIZE;
}
