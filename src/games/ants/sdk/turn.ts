import { kernels } from "#wasm/ants";
import { selectBackend } from "../../../backend/select-backend.js";
import type { Simulation } from "../../../core/simulation.js";
import type { Tools } from "../../../core/tools.js";
import type { Pair } from "../../../grid/options.js";
import { CombatKernels } from "../kernels/combat.js";
import { simulate } from "../simulation/simulate.js";
import type { AntsFlat, AntsSimulationOptions } from "../simulation/types.js";
import { type Direction, directionsIn } from "./directions.js";
import { type Fighter, type FightOptions, type FightPlan, type Foe, planFight } from "./fight.js";
import { grantWishes } from "./grant-wishes.js";
import type { OrderBook } from "./order-book.js";
import { TurnView } from "./turn-view.js";
import type { DistanceOptions, Goal, MyAnt, Pairing, Where, Wish } from "./types.js";
import type { World } from "./world.js";

export type AntsSimulation<Parameter extends string = never, State = unknown> = Simulation<
  Turn<Parameter, State>,
  AntsFlat
>;

/** What a strategy sees and does in one turn. An ant's first accepted order stands. */
export class Turn<Parameter extends string = never, State = unknown> extends TurnView<Parameter, State> {
  readonly #world: World<State>;
  readonly #book: OrderBook;

  constructor(tools: Tools<Parameter>, world: World<State>, book: OrderBook) {
    super(tools, world);
    this.#world = world;
    this.#book = book;
  }

  /** The game as we know it, with any guess at what the fog hides, to be played on by the rules. */
  simulate(options: AntsSimulationOptions = {}): AntsSimulation<Parameter, State> {
    this.#book.checkFresh();
    const makeTurn = (tools: Tools<string>, world: World, book: OrderBook): Turn<Parameter, State> =>
      new Turn(tools, world as World<State>, book);
    return simulate(this, this.#world, makeTurn, options);
  }

  /** Our ants that have no order yet and are not waiting. */
  idleAnts(): MyAnt<State>[] {
    this.#book.checkFresh();
    return this.myAnts.filter((ant: MyAnt): boolean => ant.order === null && ant.waiting === 0);
  }

  /** Whether `move` would accept this order. */
  canMove(ant: MyAnt, direction: Direction): boolean {
    const book = this.#book;
    if (book.idle(ant) === null) return false;
    const square = book.target(ant, direction);
    return book.isOpen(square) && book.holder(square) === null;
  }

  /** Refuses water, food, and any square where one of our ants is going or, so far, staying. */
  move(ant: MyAnt, direction: Direction): boolean {
    const own = this.canMove(ant, direction) && this.#book.own(ant);
    if (own) this.#book.enter(own, direction);
    return Boolean(own);
  }

  /** Gives each ant its first possible direction, earlier wishes first. Columns, swaps and rings all move. */
  moveAll(wishes: readonly Wish[]): void {
    this.#book.checkFresh();
    grantWishes(this.#book, wishes);
  }

  /**
   * Takes each ant one step along a shortest walk around known water, as `moveAll` would. An ant that
   * stands on its target, or beside the food on it, waits there for this turn.
   */
  navigate(goals: readonly Goal[], { limit }: DistanceOptions = {}): void {
    const starts = goals.map(({ ant }: Goal): number => ant.square);
    const targets = goals.map(({ target }: Goal): number => this.squareOf(target));
    const { distances, steps } = this.grid.routes(starts, targets, { blocked: this.water, limit });
    const wishes = goals.map(({ ant }: Goal, index: number): Wish => {
      const hasArrived = distances[index] === 0 || (distances[index] === 1 && this.hasFood(targets[index]));
      if (hasArrived && this.#book.idle(ant)) this.wait(ant);
      return { ant, directions: directionsIn(steps[index]) };
    });
    this.moveAll(wishes);
  }

  /**
   * Keeps the ant where it is, and out of `idleAnts`, for this many turns from now; 0 ends a wait.
   * False if it already has an order.
   */
  wait(ant: MyAnt, turns: number = 1): boolean {
    if (!(turns >= 0)) throw new RangeError(`an ant waits for 0 or more turns, not ${turns}`);
    const own = this.#book.own(ant);
    if (own === null || own.order !== null) return false;
    own.waiting = Math.ceil(turns);
    return true;
  }

  /**
   * Searches for the fighters' joint move with the best mean score over the foes' replies: the values of
   * the fighters that live, plus the worth of the foes that they kill. Gives no orders.
   */
  planFight(fighters: readonly Fighter[], foes: readonly Foe[], options: FightOptions = {}): FightPlan {
    return planFight(this, selectBackend(kernels, this, CombatKernels), fighters, foes, options);
  }

  /** Pairs the nearest ant and target by walking distance, then the nearest of the rest. Gives no orders. */
  nearestPairs<Walker extends MyAnt, Target extends Where>(
    ants: readonly Walker[],
    targets: readonly Target[],
    { limit }: DistanceOptions = {},
  ): Pairing<Walker, Target>[] {
    return this.grid
      .assign(this.squaresOf(ants), this.squaresOf(targets), { blocked: this.water, limit })
      .map(
        ({ seeker, target, distance }: Pair): Pairing<Walker, Target> => ({
          ant: ants[seeker],
          target: targets[target],
          distance,
        }),
      );
  }
}
