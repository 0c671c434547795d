import type { Point } from "../../../core/annotations.js";
import type { Simulation } from "../../../core/simulation.js";
import type { Tools } from "../../../core/tools.js";
import { NavigationMemory } from "../kernels/navigation-memory.js";
import type { Halite2Message } from "../protocol/message.js";
import type { Halite2SimulationOptions } from "../simulation/convert.js";
import type { Flat } from "../simulation/flat.js";
import { simulate } from "../simulation/simulate.js";
import type { Planet, Ship } from "./bodies.js";
import { searchFights } from "./combat/fights.js";
import type { Fight, Tactics } from "./combat/tactics.js";
import { legalAngle, legalThrust, type Move, moveOf, type Order, packMove } from "./order.js";
import { OrderBook } from "./order-book.js";
import { Mark, type Origin } from "./origin.js";
import type { Tally } from "./tally.js";
import { World } from "./world.js";

const STAY: Order = { kind: "stay" };
const UNDOCK: Order = { kind: "undock" };

/**
 * What a strategy is given: the world, and the orders for our ships. A later order for a ship replaces the
 * earlier. An order that the ship cannot take is dropped, and its method returns false.
 */
export class Turn<Parameter extends string = never> extends World<Parameter> {
  private readonly book: OrderBook;
  readonly #message: Halite2Message;
  readonly #tally: Tally | null;
  /** Null in a real game. */
  readonly #origin: Origin | null;
  readonly #memory: NavigationMemory;
  private hasWarned: boolean = false;

  constructor(
    tools: Tools<Parameter>,
    message: Halite2Message,
    number: number,
    tally: Tally | null = null,
    origin: Origin | null = null,
    memory: NavigationMemory = new NavigationMemory(),
  ) {
    super(tools, message, number);
    this.#message = message;
    this.#tally = tally;
    this.#origin = origin;
    this.#memory = memory;
    const { ships, planets } = this.bodies;
    this.book = new OrderBook(
      { ships, planets, width: this.width, height: this.height },
      this.kernels,
      memory,
    );
  }

  /** Heads for a point, or as near it as a ship can get, by a move that hits nothing. */
  moveTo(ship: Ship, point: Point): boolean {
    const index = this.indexOfMovable(ship);
    if (index === null) return false;
    const { x, y } = point;
    if (!Number.isFinite(x) || !Number.isFinite(y)) return this.refuse(ship, `its goal is ${x}, ${y}`);
    const goal = { x: Math.min(Math.max(x, 0), this.width), y: Math.min(Math.max(y, 0), this.height) };
    return this.give(index, { kind: "moveTo", goal });
  }

  /** Flies exactly so, whatever is in the way. Both numbers are rounded and brought into range. */
  thrust(ship: Ship, thrust: number, angle: number): boolean {
    const index = this.indexOfMovable(ship);
    if (index === null) return false;
    const power = legalThrust(thrust);
    const heading = legalAngle(angle);
    if (Number.isNaN(power + heading))
      return this.refuse(ship, `its thrust is ${thrust} at ${angle} degrees`);
    this.book.thrust(index, power, heading);
    return true;
  }

  /** Where `canDock` is false, the ship mostly just stays. */
  dock(ship: Ship, planet: Planet): boolean {
    const index = this.indexOfMovable(ship);
    if (index === null) return false;
    const target = planet?.kind === "planet" ? this.planetById(planet.id) : null;
    if (target === null) return this.refuse(ship, "what it is to dock at is not a living planet");
    if (target !== planet) Mark.check(planet, this.#origin);
    return this.give(index, { kind: "dock", planet: target });
  }

  undock(ship: Ship): boolean {
    const index = this.indexOfOurs(ship);
    if (index === null) return false;
    const { status, progress } = this.bodies.ships[index];
    return (status === "docked" || (status === "docking" && progress === 1)) && this.give(index, UNDOCK);
  }

  /** Does nothing in this turn, in place of any earlier order. */
  stay(ship: Ship): boolean {
    const index = this.indexOfOurs(ship);
    return index !== null && this.give(index, STAY);
  }

  orderOf(ship: Ship): Order | null {
    const index = this.indexOfShip(ship.id);
    return index === undefined ? null : this.book.orderOf(index);
  }

  /** The ship's thrust, or the move last found for its goal. Otherwise, a move that stays. */
  moveOf(ship: Ship): Move {
    const index = this.indexOfShip(ship.id);
    return (index === undefined ? null : this.book.moveOf(index)) ?? moveOf(ship, 0, 0);
  }

  /**
   * The moves so far that end within `margin` of an edge, or pass that near a planet, a friend's path or the
   * place that a friend starts from. The others stay safe whichever of these are taken back.
   */
  unsafeMoves(margin: number = 0.01): Move[] {
    return this.book.unsafeMoves(this.me, margin);
  }

  /** Turns the goals so far into moves, in one batch. The end of the turn does so too. */
  navigate(): Move[] {
    this.#origin?.checkFresh();
    return this.book.navigate();
  }

  /**
   * Navigates, and then searches for better moves for the ships with goals that could meet an enemy.
   * Returns the fights that it found. Give every order first, since a later one can undo its work.
   */
  fight(tactics: Tactics): Fight[] {
    this.navigate();
    const { bodies, width, height, kernels, random, me, book } = this;
    const { orderCount } = book;
    const fights = searchFights({ ...bodies, width, height, kernels, random, me, book }, tactics);
    // The moves found would no longer fit the other ships' orders.
    if (book.orderCount !== orderCount)
      throw new RangeError("expected the tactics' functions to give no orders");
    const moves = fights.flatMap((fight: Fight): readonly Move[] => fight.moves);
    book.revise(
      moves.map(({ ship }: Move): number => this.indexOfShip(ship.id) as number),
      moves.map(packMove),
    );
    return fights;
  }

  /** The line that the engine would be sent now. */
  commands(): string {
    this.#origin?.checkFresh();
    return this.book.commands();
  }

  /** The game as it stands at the start of this turn, to be played on by its rules. Orders given here stay here. */
  simulate(options?: Halite2SimulationOptions): Simulation<Turn<Parameter>, Flat> {
    this.#origin?.checkFresh();
    return simulate<Turn<string>>(
      Turn,
      this as Turn<string>,
      this.#message,
      this.#tally,
      this.#memory.recalled,
      options,
    );
  }

  private give(index: number, order: Order): true {
    this.book.give(index, order);
    return true;
  }

  // By id, so that a ship remembered from an earlier turn still takes orders.
  private indexOfOurs(ship: Ship): number | null {
    this.#origin?.checkFresh();
    const index = ship.kind === "ship" ? this.indexOfShip(ship.id) : undefined;
    if (index === undefined || this.bodies.ships[index] !== ship) Mark.check(ship, this.#origin);
    if (index !== undefined && this.bodies.ships[index].owner === this.me) return index;
    this.refuse(ship, "it is not one of our living ships");
    return null;
  }

  private indexOfMovable(ship: Ship): number | null {
    const index = this.indexOfOurs(ship);
    return index !== null && this.bodies.ships[index].canMove ? index : null;
  }

  /** One line a turn is enough to find the fault, and a line for each ship would flood the log. */
  private refuse(ship: Ship, reason: string): false {
    if (!this.hasWarned) this.log(`dropped an order for ${ship.kind} ${ship.id}: ${reason}`);
    this.hasWarned = true;
    return false;
  }
}
