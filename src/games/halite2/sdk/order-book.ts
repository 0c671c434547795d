import type { Kernels } from "../kernels/kernels.js";
import type { Course, Goal, Space } from "../kernels/types.js";
import type { Ship } from "./bodies.js";
import { type Move, type Order, unpackMove } from "./order.js";

interface Entry {
  readonly shipIndex: number;
  readonly order: Order;
  /** A thrust's move, or the one that navigation found for a goal. */
  move: Move | null;
}

type Fleet = Space & { readonly ships: readonly Ship[] };

/**
 * The latest order of each ship. The deadline can stop a method between any two statements, so each
 * change takes effect in one assignment, and `mustReplan` is set for as long as moves may not fit together.
 */
export class OrderBook {
  private readonly fleet: Fleet;
  private readonly kernels: Kernels;
  /** In the order given, replaced ones included. */
  private readonly entries: Entry[] = [];
  private readonly latest: (Entry | null)[];
  private mustReplan: boolean = false;

  constructor(fleet: Fleet, kernels: Kernels) {
    this.fleet = fleet;
    this.kernels = kernels;
    this.latest = new Array(fleet.ships.length).fill(null);
  }

  give(shipIndex: number, order: Order): void {
    const move = order.kind === "thrust" ? order.move : null;
    const replaced = this.moveOf(shipIndex);
    // Moves already found may cross this new path, or count on the ship's leaving by its old one.
    if (move !== null || (replaced !== null && replaced.thrust > 0)) this.mustReplan = true;
    const entry = { shipIndex, order, move };
    this.entries.push(entry);
    this.latest[shipIndex] = entry;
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
    for (const { order, move } of standing) if (order.kind === "moveTo" && move !== null) moves.push(move);
    return moves;
  }

  /** Puts other moves in place of those found for goals. Together they must be as safe. */
  revise(shipIndexes: readonly number[], moves: ArrayLike<number>): void {
    this.mustReplan = true;
    for (let index = 0; index < shipIndexes.length; index++) {
      const shipIndex = shipIndexes[index];
      (this.latest[shipIndex] as Entry).move = unpackMove(this.fleet.ships[shipIndex], moves[index]);
    }
    this.mustReplan = false;
  }

  /** The reply to the engine. */
  commands(): string {
    const standing = this.standingEntries();
    this.plan(standing);
    const commands: string[] = [];
    for (const { shipIndex, order, move } of standing) {
      const { id } = this.fleet.ships[shipIndex];
      if (order.kind === "dock") commands.push(`d ${id} ${order.planet.id}`);
      else if (order.kind === "undock") commands.push(`u ${id}`);
      else if (move !== null && move.thrust > 0) commands.push(`t ${id} ${move.thrust} ${move.angle}`);
    }
    return commands.join(" ");
  }

  private standingEntries(): Entry[] {
    return this.entries.filter((entry: Entry): boolean => this.latest[entry.shipIndex] === entry);
  }

  private plan(standing: readonly Entry[]): void {
    const courses: Course[] = [];
    const goals: Goal[] = [];
    for (const { shipIndex, order, move } of standing) {
      if (order.kind === "moveTo" && (move === null || this.mustReplan)) {
        goals.push({ shipIndex, x: order.goal.x, y: order.goal.y });
      } else if (move !== null)
        courses.push({ shipIndex, velocityX: move.velocityX, velocityY: move.velocityY });
    }
    const moves = goals.length > 0 ? this.kernels.navigate(this.fleet, courses, goals) : [];
    this.revise(
      goals.map(({ shipIndex }: Goal): number => shipIndex),
      moves,
    );
  }
}
