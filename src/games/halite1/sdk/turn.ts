import type { Simulation, SimulationOptions } from "../../../core/simulation.js";
import { Tools } from "../../../core/tools.js";
import { EAST, NORTH, SOUTH, type Step, WEST } from "../../../grid/torus.js";
import { type Frame, turnLimit } from "../board.js";
import type { Expansion, ExpansionRollout, Tunnels } from "../kernels/kernels.js";
import type { Flat } from "../simulation/flat.js";
import { simulate } from "../simulation/simulate.js";
import { type ExpansionPolicy, expand, type RolloutLimits, rollOutExpansion } from "./expansion.js";
import {
  type CostOptions,
  type DistanceOptions,
  type Field,
  fieldOf,
  type InfluenceOptions,
} from "./field.js";
import { type FightOptions, fight } from "./fight.js";
import { DIRECTIONS, type Direction, type Layer, type Square, stepOf } from "./square.js";
import { arrivingAt, moveAll, type Wish } from "./traffic.js";
import { type TunnelOptions, tunnels } from "./tunnels.js";
import type { World } from "./world.js";

/** The sums over one owner's squares. */
export interface Totals {
  readonly territory: number;
  readonly strength: number;
  readonly production: number;
}

/** The board, the queries on it and the order book. Lists of squares are row-major unless stated. */
export class Turn<Parameter extends string = never> extends Tools<Parameter> {
  /** From 1; 0 in `setup`. */
  readonly number: number;
  /** The game ends after this turn at the latest. */
  readonly turnLimit: number;
  readonly width: number;
  readonly height: number;
  /** Players' ids run from 1 to `playerCount`. */
  readonly me: number;
  readonly playerCount: number;
  readonly squares: readonly Square[];
  readonly mySquares: readonly Square[];
  readonly #ownWorld: World;
  /** Only a simulated turn has it. */
  readonly #checkFresh?: () => void;

  constructor(tools: Tools<Parameter>, world: World, frame: Frame, number: number, checkFresh?: () => void) {
    super(tools);
    this.#ownWorld = world;
    this.#checkFresh = checkFresh;
    this.number = number;
    this.turnLimit = turnLimit(world.grid);
    this.width = world.grid.width;
    this.height = world.grid.height;
    this.me = world.me;
    this.playerCount = world.playerCount;
    this.squares = world.squares.slice();
    this.mySquares = world.update(frame, number);
  }

  get #world(): World {
    this.#checkFresh?.();
    return this.#ownWorld;
  }

  /** The game from this turn on, without the orders given so far. */
  simulate(options?: SimulationOptions): Simulation<Turn<Parameter>, Flat> {
    const world = this.#world;
    if (world.number !== this.number)
      throw new Error(`turn ${this.number} is stale: the game is at turn ${world.number}`);
    return simulate<Turn<Parameter>>(world, this, (...parts) => new Turn<Parameter>(...parts), options);
  }

  /** Coordinates beyond an edge wrap round. */
  at(x: number, y: number): Square {
    if (!Number.isInteger(x) || !Number.isInteger(y)) throw new RangeError(`(${x}, ${y}) is not a square`);
    return this.#world.squares[this.#world.grid.square(x, y)];
  }

  neighbour(square: Square, direction: Direction): Square {
    // A bot's innermost loop, where the getter costs a tenth of a simple turn.
    this.#checkFresh?.();
    return this.#ownWorld.beside(square, stepOf(direction));
  }

  /** North, east, south, west. */
  neighbours(square: Square): Square[] {
    const world = this.#world;
    return [
      world.beside(square, NORTH),
      world.beside(square, EAST),
      world.beside(square, SOUTH),
      world.beside(square, WEST),
    ];
  }

  /** In steps, the short way round. */
  distance(from: Square, to: Square): number {
    return this.#world.grid.distance(from.index, to.index);
  }

  /** Every direction that shortens `distance`, in the order north, east, south, west. */
  directionsTo(from: Square, to: Square): Direction[] {
    return this.#world.grid
      .stepsTowards(from.index, to.index)
      .map((step: Step): Direction => DIRECTIONS[step]);
  }

  /** The first of `directionsTo`, or "still" on arrival. */
  directionTo(from: Square, to: Square): Direction {
    return this.directionsTo(from, to)[0] ?? "still";
  }

  totals(owner: number = this.me): Totals {
    const totals = { territory: 0, strength: 0, production: 0 };
    for (const square of this.#world.squares) {
      if (square.owner !== owner) continue;
      totals.territory++;
      totals.strength += square.strength;
      totals.production += square.production;
    }
    return totals;
  }

  /** The owner's squares that touch one it does not own. */
  border(owner: number = this.me): Square[] {
    return this.#world.squaresAt(this.#world.grid.border(this.#world.owners, owner));
  }

  /** The squares that touch the owner's and are not its own. */
  frontier(owner: number = this.me): Square[] {
    return this.#world.squaresAt(this.#world.grid.frontier(this.#world.owners, owner));
  }

  /** The fewest steps to any of the sources; of those equally near, the first listed wins. */
  distanceField(sources: readonly Square[], { blocked, limit }: DistanceOptions = {}): Field {
    const world = this.#world;
    const indexes = indexesOf(sources);
    return fieldOf(
      world,
      indexes,
      world.grid.distanceField(indexes, { blocked: world.maskOf(blocked), limit }),
    );
  }

  /** The cheapest way to any of the sources. A way costs its source's `start` and `cost` for each other square. */
  costField(sources: readonly Square[], cost: Layer, { start, limit }: CostOptions = {}): Field {
    const world = this.#world;
    const indexes = indexesOf(sources);
    const starts = start && sources.map((source: Square): number => start(source));
    return fieldOf(world, indexes, world.grid.costField(indexes, world.valuesOf(cost), { starts, limit }));
  }

  /** By `Square.index`. In each round a square becomes its own value plus `decay` times its neighbours' mean. */
  influence(values: Layer, { decay, rounds, blocked }: InfluenceOptions): Float64Array {
    const world = this.#world;
    return world.grid.influence(world.valuesOf(values), { decay, rounds, blocked: world.maskOf(blocked) });
  }

  /** By `Square.index`, the sum of the four neighbours' values. */
  neighbourSums(values: Layer): Float64Array {
    return this.#world.grid.neighbourSums(this.#world.valuesOf(values));
  }

  /** Values each square alone or, if that is cheaper for each unit of yield, with a cheaper neighbour's tunnel. */
  tunnels(options: TunnelOptions): Tunnels {
    return tunnels(this.#world, options);
  }

  /** Replaces any earlier order for the square. False, with no order given, if the square is not ours. */
  move(square: Square, direction: Direction): boolean {
    this.#checkFresh?.();
    const world = this.#ownWorld;
    const step = stepOf(direction);
    if (world.owners[world.claim(square)] !== world.me) return false;
    world.moves[square.index] = step;
    return true;
  }

  /** Gives each square, strongest first, the first of its directions that loses nothing to the cap of 255. */
  moveAll(wishes: readonly Wish[]): void {
    moveAll(this.#world, wishes);
  }

  /** Orders all our squares: timed waves take the cheapest land, and ripe pieces walk towards it or a front. */
  expand(policy: ExpansionPolicy = {}): Expansion {
    return expand(this.#world, policy);
  }

  /** Plays `expand` on from this turn, without fronts and with nobody else moving. It gives no orders. */
  rollOutExpansion(policy: ExpansionPolicy, limits: RolloutLimits): ExpansionRollout {
    return rollOutExpansion(this.#world, policy, limits);
  }

  /** Improves the orders so far wherever an enemy is in reach or strength would be lost to the cap. */
  fight(options: FightOptions = {}): void {
    fight(this.#world, options, this.random.integer(2 ** 32));
  }

  /** "still" for a square with no order. */
  orderOf(square: Square): Direction {
    return DIRECTIONS[this.#world.moves[this.#world.claim(square)]];
  }

  /** Our strength on the square once the orders so far are played, before merges are capped or fights fought. */
  arriving(square: Square): number {
    return arrivingAt(this.#world, square);
  }
}

function indexesOf(squares: readonly Square[]): number[] {
  return squares.map((square: Square): number => square.index);
}
