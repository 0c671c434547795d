// Shows a simulation's state to one player, as a turn with the whole SDK.
import * as layout from "#wasm/ants/simulation";
import type { Tools } from "../../../core/tools.js";
import type { Grid } from "../../../grid/grid.js";
import type { SimulatedSeat } from "../../../runtime/simulation.js";
import type { Settings } from "../protocol/message.js";
import { stepOf } from "../sdk/directions.js";
import { OrderBook } from "../sdk/order-book.js";
import { type StateMaker, TrackedAnt } from "../sdk/tracked-ant.js";
import type { Ant, MyAnt, Place } from "../sdk/types.js";
import { World } from "../sdk/world.js";
import type { Flat } from "./flat.js";

export type MakeTurn<Turn> = (tools: Tools<string>, world: World, book: OrderBook) => Turn;

/** What a simulated turn needs beyond the state. None of it changes as the real game goes on. */
export interface Origin {
  readonly makeState: StateMaker<unknown> | undefined;
  readonly settings: Settings;
  readonly grid: Grid;
  readonly isScene: boolean;
  readonly water: Uint8Array;
  /** Player 0's. */
  readonly lastSeen: Int32Array;
  /** The first turn to be played. */
  readonly number: number;
  /** By slot, the bot's own ants as that turn found them. */
  readonly ants: readonly Pick<MyAnt, "id" | "waiting" | "wasBlocked">[];
  readonly nextId: number;
}

class SimulatedBook extends OrderBook {
  protected override checkStranger(ant: TrackedAnt): void {
    if (this.world.colony.dead.includes(ant)) return;
    throw new Error(
      `ant ${ant.id} belongs to another turn, player or simulation; take it from this turn's myAnts`,
    );
  }
}

class SimulatedAnt extends TrackedAnt {
  readonly #slot: number;

  constructor(origin: Origin, flat: Flat, slot: number) {
    const real = origin.ants[slot];
    super(
      real?.id ?? origin.nextId + slot - origin.ants.length,
      flat.list(layout.ANT_BIRTHS)[slot] + 1,
      origin.makeState,
    );
    this.#slot = slot;
    this.arrive(origin.grid, flat.antSquares[slot]);
    this.isAlive = flat.antDeaths[slot] === 0;
    this.waiting = Math.max(0, (real?.waiting ?? 0) - (flat.number - origin.number));
    this.wasBlocked = flat.number === origin.number && real?.wasBlocked === true;
  }

  override get isSimulated(): boolean {
    return true;
  }

  enterOrder(orders: Uint8Array): void {
    if (this.order !== null) orders[this.#slot] = stepOf(this.order);
  }
}

function inWireOrder<Thing extends Place>(things: Thing[]): Thing[] {
  return things.sort((one, other) => one.square - other.square);
}

/** Every player is 0 to itself. The others keep their order. */
function numberOf(owner: number, player: number): number {
  return owner === player ? 0 : owner + Number(owner < player);
}

/** Returns the player's living ants. */
function show(world: World, origin: Origin, flat: Flat, player: number): SimulatedAnt[] {
  const { grid, isScene, settings } = origin;
  const { words, antSquares, antOwners, antDeaths, foodSquares, foodRemovals, hillSquares, hillOwners } =
    flat;
  const place = (square: number): Place => ({ x: grid.x(square), y: grid.y(square), square });
  const piece = (square: number, owner: number): Ant => ({
    x: grid.x(square),
    y: grid.y(square),
    square,
    owner: numberOf(owner, player),
  });
  const [living, dead]: SimulatedAnt[][] = [[], []];
  const [enemies, enemyDead, hills]: Ant[][] = [[], [], []];
  for (let slot = 0; slot < words[layout.ANTS_USED]; slot++) {
    const isAlive = antDeaths[slot] === 0;
    if (!isAlive && antDeaths[slot] !== words[layout.TURN]) continue;
    if (antOwners[slot] === player) (isAlive ? living : dead).push(new SimulatedAnt(origin, flat, slot));
    else (isAlive ? enemies : enemyDead).push(piece(antSquares[slot], antOwners[slot]));
  }
  const food: Place[] = [];
  for (let slot = 0; slot < words[layout.FOOD_USED]; slot++) {
    if (foodRemovals[slot] === 0) food.push(place(foodSquares[slot]));
  }
  for (const [hill, square] of hillSquares.entries()) {
    if (flat.hillRazes[hill] === 0) hills.push(piece(square, hillOwners[hill]));
    world.ledger.touches.set(square, flat.list(layout.HILL_TOUCHES)[hill]);
  }

  const visible = grid.stamp(
    living.map(({ square }) => square),
    { radius2: settings.viewRadius2 },
  );
  const seen = <Thing extends Place>(things: Thing[]): Thing[] =>
    inWireOrder(things.filter(({ square }) => isScene || visible.has(square)));
  world.colony.living = inWireOrder(living);
  world.colony.dead = inWireOrder(dead);
  world.colony.nextId = origin.nextId + words[layout.ANTS_USED] - origin.ants.length;
  world.knownFood = food;
  world.hills = hills;
  if (player === 0) world.lastSeen.set(origin.lastSeen);
  world.show(flat.number, {
    visible,
    enemyAnts: seen(enemies),
    enemyDead: seen(enemyDead),
    food: seen(food),
    hills: seen(hills),
  });
  return living;
}

export function openSeat<Turn>(
  makeTurn: MakeTurn<Turn>,
  origin: Origin,
  flat: Flat,
  player: number,
  tools: Tools<string>,
  checkFresh: () => void,
): SimulatedSeat<Turn, Uint8Array> {
  const world = new World(origin.settings, origin.grid, origin.makeState, origin.isScene, origin.water);
  const living = show(world, origin, flat, player);
  const { ledger } = world;
  const renumbered = (list: Int32Array): number[] => [
    list[player],
    ...list.filter((_, other) => other !== player),
  ];
  ledger.playerCount = flat.players.length;
  ledger.hives = renumbered(flat.hives);
  ledger.scores = renumbered(flat.scores);
  ledger.ejected = renumbered(flat.list(layout.EJECTED));
  const book = new SimulatedBook(world, checkFresh);
  return {
    turn: makeTurn(tools, world, book),
    enterOrders(orders: Uint8Array): void {
      book.settle();
      for (const ant of living) ant.enterOrder(orders);
    },
  };
}
