import { DEGREES } from "#wasm/halite2";
import { COSINES, SINES } from "../kernels/directions.js";
import type { Kernels } from "../kernels/kernels.js";
import type { NavigationMemory } from "../kernels/navigation-memory.js";
import type { Course, Goal, Space } from "../kernels/types.js";
import { ReplyWriter } from "../protocol/reply-writer.js";
import type { Ship } from "./bodies.js";
import { type Move, type Order, thrustOf, unpackMove } from "./order.js";

const NO_MOVE = -1;

/** One order. The navigator reads it as a goal or a course, and its objects are made only when asked for. */
class Entry implements Goal, Course {
  readonly ship: Ship;
  readonly shipIndex: number;
  /** A thrust's move, or the one that navigation found for a goal, as `thrust * DEGREES + angle`. */
  packed: number;
  /** Null for a thrust. */
  readonly given: Order | null;
  private unpacked: Move | null = null;
  private thrustOrder: Order | null = null;

  constructor(ship: Ship, shipIndex: number, given: Order | null, packed: number) {
    this.ship = ship;
    this.shipIndex = shipIndex;
    this.given = given;
    this.packed = packed;
  }

  get order(): Order {
    if (this.given !== null) return this.given;
    this.thrustOrder ??= { kind: "thrust", move: this.move as Move };
    return this.thrustOrder;
  }

  get move(): Move | null {
    if (this.packed !== NO_MOVE) this.unpacked ??= unpackMove(this.ship, this.packed);
    return this.unpacked;
  }

  get isGoal(): boolean {
    return this.given?.kind === "moveTo";
  }

  get x(): number {
    return (this.given as GoalOrder).goal.x;
  }

  get y(): number {
    return (this.given as GoalOrder).goal.y;
  }

  get velocityX(): number {
    return thrustOf(this.packed) * COSINES[this.packed % DEGREES];
  }

  get velocityY(): number {
    return thrustOf(this.packed) * SINES[this.packed % DEGREES];
  }

  settle(packed: number): void {
    this.unpacked = null;
    this.packed = packed;
  }
}

type GoalOrder = Extract<Order, { kind: "moveTo" }>;
type Fleet = Space & { readonly ships: readonly Ship[] };

/**
 * The latest order of each ship. The deadline can stop a method between any two statements, so each
 * change takes effect in one assignment, and `mustReplan` is set for as long as moves may not fit together.
 */
export class OrderBook {
  private readonly fleet: Fleet;
  private readonly kernels: Kernels;
  private readonly memory: NavigationMemory;
  /** In the order given, replaced ones included. */
  private readonly entries: Entry[] = [];
  private readonly latest: (Entry | null)[];
  private mustReplan: boolean = false;

  constructor(fleet: Fleet, kernels: Kernels, memory: NavigationMemory) {
    this.fleet = fleet;
    this.kernels = kernels;
    this.memory = memory;
    this.latest = new Array(fleet.ships.length).fill(null);
  }

  /** Any order but a thrust. */
  give(shipIndex: number, order: Order): void {
    // Moves already found may count on the ship's leaving by its old path.
    if ((this.latest[shipIndex]?.packed ?? NO_MOVE) >= DEGREES) this.mustReplan = true;
    this.enter(new Entry(this.fleet.ships[shipIndex], shipIndex, order, NO_MOVE));
  }

  /** Both numbers are whole and in range. */
  thrust(shipIndex: number, thrust: number, angle: number): void {
    // Moves already found may cross this new path.
    this.mustReplan = true;
    this.enter(new Entry(this.fleet.ships[shipIndex], shipIndex, null, (thrust * DEGREES + angle) | 0));
  }

  /** Replaced ones included. */
  get orderCount(): number {
    return this.entries.length;
  }

  orderOf(shipIndex: number): Order | null {
    return this.latest[shipIndex]?.order ?? null;
  }

  moveOf(shipIndex: number): Move | null {
    return this.latest[shipIndex]?.move ?? null;
  }

  /** Finds the moves that goals still lack, and returns those of all goals. */
  navigate(): Move[] {
    const standing = this.standingEntries();
    this.plan(standing);
    const moves: Move[] = [];
    for (const entry of standing) if (entry.isGoal) moves.push(entry.move as Move);
    return moves;
  }

  /** Puts other moves in place of those found for goals. Together they must be as safe. */
  revise(shipIndexes: readonly number[], moves: ArrayLike<number>): void {
    this.mustReplan = true;
    for (let index = 0; index < shipIndexes.length; index++) {
      (this.latest[shipIndexes[index]] as Entry).settle(moves[index]);
    }
    this.mustReplan = false;
  }

  /** The reply to the engine. */
  commands(): string {
    const standing = this.standingEntries();
    this.plan(standing);
    const reply = new ReplyWriter(standing.length);
    for (const { ship, given, packed } of standing) {
      if (packed >= DEGREES) reply.thrust(ship.id, thrustOf(packed), packed % DEGREES);
      else if (given?.kind === "dock") reply.dock(ship.id, given.planet.id);
      else if (given?.kind === "undock") reply.undock(ship.id);
    }
    return reply.text();
  }

  private enter(entry: Entry): void {
    this.entries.push(entry);
    this.latest[entry.shipIndex] = entry;
  }

  private standingEntries(): Entry[] {
    return this.entries.filter((entry: Entry): boolean => this.latest[entry.shipIndex] === entry);
  }

  private plan(standing: readonly Entry[]): void {
    const courses: Course[] = [];
    const goals: Goal[] = [];
    for (const entry of standing) {
      if (entry.isGoal && (entry.packed === NO_MOVE || this.mustReplan)) goals.push(entry);
      else if (entry.packed !== NO_MOVE) courses.push(entry);
    }
    if (goals.length === 0) {
      this.mustReplan = false;
      return;
    }
    const shipIndexes = goals.map(({ shipIndex }: Goal): number => shipIndex);
    const navigation = this.kernels.navigate(this.fleet, courses, goals, this.memory.recalled);
    this.memory.note(navigation);
    this.revise(shipIndexes, navigation.moves);
  }
}
