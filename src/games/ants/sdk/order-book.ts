import { type Direction, stepOf } from "./directions.js";
import { Layer } from "./layer.js";
import { TrackedAnt } from "./tracked-ant.js";
import type { MyAnt } from "./types.js";
import type { World } from "./world.js";

/** This turn's moves. No two of our ants can end on one square, and an ant with no order holds its own. */
export class OrderBook {
  /** Throws once a simulated turn is over. */
  readonly checkFresh: () => void;
  protected readonly world: World;
  private readonly arrivals: Layer<TrackedAnt>;

  constructor(world: World, checkFresh: () => void = (): void => {}) {
    this.checkFresh = checkFresh;
    this.world = world;
    this.arrivals = new Layer(world.grid.area);
  }

  clear(): void {
    this.arrivals.clear();
  }

  /** The ant itself, if it is a living one of ours in this game. */
  own(ant: MyAnt): TrackedAnt | null {
    this.checkFresh();
    if (!(ant instanceof TrackedAnt)) throw new TypeError("only an ant from turn.myAnts can be given orders");
    if (this.world.antLayer.get(ant.square) === ant) return ant;
    this.checkStranger(ant);
    return null;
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

  /** If a swap or a ring was cut off half entered, its ants stay. */
  settle(): void {
    for (const ant of this.world.colony.living) if (ant.order === null) this.stopFollowers(ant);
  }

  /** The orders as wire lines. */
  close(): string[] {
    this.settle();
    const lines: string[] = [];
    for (const { x, y, order } of this.world.colony.living)
      if (order !== null) lines.push(`o ${y} ${x} ${order}`);
    return lines;
  }

  /** Our dead are refused quietly, since a bot may well remember them. */
  protected checkStranger({ isSimulated, id }: TrackedAnt): void {
    if (isSimulated)
      throw new Error(
        `ant ${id} belongs to a simulation; give the order to the ant with that id in turn.myAnts`,
      );
  }

  private stopFollowers(leader: TrackedAnt): void {
    for (let ant = this.arrivals.get(leader.square); ant?.order; ant = this.arrivals.get(ant.square)) {
      ant.order = null;
    }
  }
}
