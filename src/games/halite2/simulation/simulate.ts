import type { Simulation } from "../../../core/simulation.js";
import type { Tools } from "../../../core/tools.js";
import { type SimulatedSeat, TurnSimulation } from "../../../runtime/simulation.js";
import { NavigationMemory } from "../kernels/navigation-memory.js";
import type { Recollection } from "../kernels/types.js";
import type { Halite2Message } from "../protocol/message.js";
import type { Ship } from "../sdk/bodies.js";
import { type Move, type Order, packMove } from "../sdk/order.js";
import { Mark, type Origin } from "../sdk/origin.js";
import { type Tally, updateTally } from "../sdk/tally.js";
import type { World } from "../sdk/world.js";
import { type Halite2SimulationOptions, messageOf, stateOf, tallyOf } from "./convert.js";
import type { Flat, Halite2State } from "./flat.js";

interface Orderly extends World<never> {
  navigate(): unknown;
  orderOf(ship: Ship): Order | null;
  moveOf(ship: Ship): Move;
}

type TurnClass<Turn> = new (
  tools: Tools<string>,
  message: Halite2Message,
  number: number,
  tally: Tally,
  origin: Origin,
  memory: NavigationMemory,
) => Turn;

export function simulate<Turn extends Orderly>(
  turnClass: TurnClass<Turn>,
  source: World<string>,
  message: Halite2Message,
  tally: Tally | null,
  recalled: Recollection,
  options?: Halite2SimulationOptions,
): Simulation<Turn, Flat> {
  const { number } = source;
  const start = stateOf(message, number, tally ?? updateTally(null, message, number), source, options);

  const openSeat = (
    flat: Halite2State,
    player: number,
    tools: Tools<string>,
    checkFresh: () => void,
    carried: unknown,
  ): SimulatedSeat<Turn, Int32Array> => {
    const origin = { simulation: flat, checkFresh };
    const isAsGiven = player === source.me && flat.number === number;
    const memory = new NavigationMemory(isAsGiven ? recalled : (carried as Recollection | undefined));
    const turn = new turnClass(tools, messageOf(flat, player), flat.number, tallyOf(flat), origin, memory);
    for (const ship of turn.ships) new Mark(ship, flat);
    for (const planet of turn.planets) new Mark(planet, flat);
    // A copy, since a strategy may take ships off the turn's own list.
    const fleet = turn.myShips.slice();
    return {
      turn,
      carry: (): Recollection => memory.noted,
      enterOrders: (orders: Int32Array): void => enterOrders(turn, fleet, flat, orders),
    };
  };
  return new TurnSimulation(start, openSeat, source, options);
}

/** Writes a turn's orders for these ships in the flat form. */
export function enterOrders(turn: Orderly, fleet: readonly Ship[], flat: Flat, orders: Int32Array): void {
  turn.navigate();
  for (const ship of fleet) {
    const order = turn.orderOf(ship);
    if (order === null) continue;
    if (order.kind === "dock") orders[ship.id] = flat.dockOrder(order.planet.id);
    else orders[ship.id] = order.kind === "undock" ? flat.undockOrder() : packMove(turn.moveOf(ship));
  }
}
