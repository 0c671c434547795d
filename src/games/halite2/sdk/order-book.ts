import { DEGREES } from "#wasm/halite2";
import type { Point } from "../../../core/annotations.js";
import type { Kernels } from "../kernels/kernels.js";
import type { NavigationMemory } from "../kernels/navigation-memory.js";
import type { Course, Goal, Space } from "../kernels/types.js";
import { ReplyWriter } from "../protocol/reply-writer.js";
import type { Ship } from "./bodies.js";
import { type Move, type Order, thrustOf, unpackMove } from "./order.js";

const NO_MOVE = -1;

/** One order, which the navigator reads as a goal or a course. A thrust's objects are made only when asked for. */
interface Entry extends Course {
  readonly shipId: number;
  /** Null for any order but `moveTo`. */
  readonly goal: Point | null;
  /** A thrust's move, the one that navigation found for a goal, or `NO_MOVE`. */
  packed: number;
  move: Move | null;
  order: Order | null;
}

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
  private readonly latest: (Entry | undefined)[];
  private mustReplan: boolean = false;

  constructor(fleet: Fleet, kernels: Kernels, memory: NavigationMemory) {
    this.fleet = fleet;
    this.kernels = kernels;
    this.memory = memory;
    this.latest = new Array(fleet.ships.length);
  }

  /** Any order but a thrust. */
  give(shipIndex: number, order: Order): void {
    // Moves already found may count on the ship's leaving by its old path.
    if ((this.latest[shipIndex]?.packed ?? NO_MOVE) >= DEGREES) this.mustReplan = true;
    this.enter(shipIndex, order.kind === "moveTo" ? order.goal : null, NO_MOVE, order);
  }

  /** Both numbers are whole and in range. */
  thrust(shipIndex: number, thrust: number, angle: number): void {
    // Moves already found may cross this new path.
    this.mustReplan = true;
    this.enter(shipIndex, null, (thrust * DEGREES + angle) | 0, null);
  }

  /** Replaced ones included. */
  get orderCount(): number {
    return this.entries.length;
  }

  orderOf(shipIndex: number): Order | null {
    const entry = this.latest[shipIndex];
    if (entry === undefined) return null;
    entry.order ??= { kind: "thrust", move: this.moveOf(shipIndex) as Move };
    return entry.order;
  }

  moveOf(shipIndex: number): Move | null {
    const entry = this.latest[shipIndex];
    if (entry === undefined || entry.packed === NO_MOVE) return null;
    entry.move ??= unpackMove(this.fleet.ships[shipIndex], entry.packed);
    return entry.move;
  }

  unsafeMoves(owner: number, margin: number): Move[] {
    const shipIndexes = this.kernels.unsafeShips(this.fleet, owner, this.latest, margin);
    return shipIndexes.map((shipIndex: number): Move => this.moveOf(shipIndex) as Move);
  }

  /** Finds the moves that goals still lack, and returns those of all goals. */
  navigate(): Move[] {
    const moves: Move[] = [];
    for (const { goal, shipIndex } of this.plan())
      if (goal !== null) moves.push(this.moveOf(shipIndex) as Move);
    return moves;
  }

  /** Puts other moves in place of those found for goals. Together they must be as safe. */
  revise(shipIndexes: readonly number[], moves: ArrayLike<number>): void {
    this.mustReplan = true;
    for (let index = 0; index < shipIndexes.length; index++) {
      const entry = this.latest[shipIndexes[index]] as Entry;
      entry.move = null;
      entry.packed = moves[index];
    }
    this.mustReplan = false;
  }

  /** The reply to the engine. */
  commands(): string {
    const standing = this.plan();
    const reply = new ReplyWriter(standing.length);
    for (let place = 0; place < standing.length; place++) {
      const { shipId, packed, order } = standing[place];
      if (packed >= DEGREES) reply.thrust(shipId, thrustOf(packed), packed % DEGREES);
      else if (order?.kind === "dock") reply.dock(shipId, order.planet.id);
      else if (order?.kind === "undock") reply.undock(shipId);
    }
    return reply.text();
  }

  private enter(shipIndex: number, goal: Point | null, packed: number, order: Order | null): void {
    const shipId = this.fleet.ships[shipIndex].id;
    const entry: Entry = { shipIndex, shipId, goal, packed, move: null, order };
    this.entries.push(entry);
    this.latest[shipIndex] = entry;
  }

  /** Finds the moves that goals lack, and returns the orders that stand. */
  private plan(): Entry[] {
    const { entries, latest, mustReplan } = this;
    // Lists that grow as they are filled would cost more than the rest of this loop.
    const standing = new Array<Entry>(entries.length);
    const courses = new Array<Course>(entries.length);
    const goals: Entry[] = [];
    let standingCount = 0;
    let courseCount = 0;
    for (let place = 0; place < entries.length; place++) {
      const entry = entries[place];
      if (latest[entry.shipIndex] !== entry) continue;
      standing[standingCount++] = entry;
      if (entry.goal !== null && (entry.packed === NO_MOVE || mustReplan)) goals.push(entry);
      else if (entry.packed !== NO_MOVE) courses[courseCount++] = entry;
    }
    standing.length = standingCount;
    courses.length = courseCount;
    if (goals.length > 0) {
      const navigation = this.kernels.navigate(this.fleet, courses, goals as Goal[], this.memory.recalled);
      this.memory.note(navigation);
      this.revise(
        goals.map(({ shipIndex }: Entry): number => shipIndex),
        navigation.moves,
      );
    }
    this.mustReplan = false;
    return standing;
  }
}
