import { type Direction, stepOf } from "./directions.js";
import { Layer } from "./layer.js";
import { TrackedAnt } from "./tracked-ant.js";
import type { MyAnt } from "./types.js";
import type { World } from "./world.js";

/** This turn's moves. No two of our ants can end on one square, and an ant with no order holds its own. */
export class OrderBook {
  private readonly world: World;
  private readonly arrivals: Layer<TrackedAnt>;

  constructor(world: World) {
    this.world = world;
    this.arrivals = new Layer(world.grid.area);
  }

  clear(): void {
    this.arrivals.clear();
  }

  /** The ant itself, if it is a living one of ours in this game. */
  own(ant: MyAnt): TrackedAnt | null {
    if (!(ant instanceof TrackedAnt)) throw new TypeError("only an ant from turn.myAnts can be given orders");
    return this.world.antLayer.get(ant.square) === ant ? ant : null;
  }

  /** The same, if it also has no order and is not waiting. */
  idle(ant: MyAnt): TrackedAnt | null {
    const own = this.own(ant);
    return own?.order === null && own.waiting === 0 ? own : null;
  }

  target(ant: MyAnt, direction: Direction): number {
    return this.world.grid.neighbour(ant.square, stepOf(direction));
  }

  /** Free of water, food and arrivals, though an ant may stand there now. */
  isOpen(square: number): boolean {
    return this.world.water[square] === 0 && !this.world.foodLayer.has(square) && !this.arrivals.has(square);
  }

  /** Our ant on this square, unless it has been ordered away. */
  holder(square: number): TrackedAnt | null {
    const ant = this.world.antLayer.get(square);
    return ant instanceof TrackedAnt && ant.order === null ? ant : null;
  }

  /** The square is claimed before the order exists, so an interruption between the two is harmless. */
  enter(ant: TrackedAnt, direction: Direction): void {
    this.arrivals.set(this.target(ant, direction), ant);
    ant.order = direction;
  }

  /** The orders as wire lines. If a swap or a ring was cut off half entered, its ants stay. */
  close(): string[] {
    const { living } = this.world.colony;
    for (const ant of living) if (ant.order === null) this.stopFollowers(ant);
    const lines: string[] = [];
    for (const { x, y, order } of living) if (order !== null) lines.push(`o ${y} ${x} ${order}`);
    return lines;
  }

  private stopFollowers(leader: TrackedAnt): void {
    for (let ant = this.arrivals.get(leader.square); ant?.order; ant = this.arrivals.get(ant.square)) {
      ant.order = null;
    }
  }
}
