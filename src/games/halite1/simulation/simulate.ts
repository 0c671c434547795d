import type { Simulation, SimulationOptions } from "../../../core/simulation.js";
import type { Tools } from "../../../core/tools.js";
import { type SimulatedSeat, TurnSimulation } from "../../../runtime/simulation.js";
import type { Frame } from "../board.js";
import { World } from "../sdk/world.js";
import { type Flat, Halite1State } from "./flat.js";

/** By player id. A world lasts as long as its simulation, so that its squares can be keys, as in a real game. */
const worlds: WeakMap<Halite1State, World[]> = new WeakMap();

type OpenTurn<Turn> = (
  tools: Tools<string>,
  world: World,
  frame: Frame,
  number: number,
  checkFresh: () => void,
) => Turn;

export function simulate<Turn>(
  origin: World,
  tools: Tools<string>,
  openTurn: OpenTurn<Turn>,
  options?: SimulationOptions,
): Simulation<Turn, Flat> {
  const { grid, owners, strengths, productions, playerCount, careers, number } = origin;
  const map = { width: grid.width, height: grid.height, owners, strengths, productions };
  const start = Halite1State.of(map, { playerCount, turnsPlayed: Math.max(0, number - 1), careers }, tools);

  const openSeat = (
    flat: Halite1State,
    player: number,
    seatTools: Tools<string>,
    checkFresh: () => void,
  ): SimulatedSeat<Turn, Uint8Array> => {
    const known = worlds.get(flat) ?? [];
    worlds.set(flat, known);
    known[player] ??= new World({ ...map, phase: "setup", playerId: player }, seatTools, origin);
    const world = known[player];
    const turn = openTurn(seatTools, world, flat, flat.number, checkFresh);
    world.careers = flat.players.map((id: number) => flat.careerOf(id));
    return {
      turn,
      enterOrders(orders: Uint8Array): void {
        // Only a player's own squares can hold an order, so no two players' orders meet.
        const { moves } = world;
        for (let square = 0; square < moves.length; square++) orders[square] |= moves[square];
      },
    };
  };
  return new TurnSimulation(start, openSeat, tools, options);
}
