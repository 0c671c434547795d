import type { Simulation } from "../../../core/simulation.js";
import { TurnSimulation } from "../../../runtime/simulation.js";
import type { TurnView } from "../sdk/turn-view.js";
import type { World } from "../sdk/world.js";
import { Flat } from "./flat.js";
import { openRules } from "./rules.js";
import { type MakeTurn, type Origin, openSeat } from "./seat.js";
import { startOf } from "./start.js";
import type { AntsFlat, AntsSimulationOptions } from "./types.js";

export function simulate<Turn>(
  turn: TurnView<string, unknown>,
  world: World,
  makeTurn: MakeTurn<Turn>,
  options: AntsSimulationOptions,
): Simulation<Turn, AntsFlat> {
  const { antWorth = 0 } = options;
  if (turn.number === 0) throw new Error("the set-up has no position to simulate; call simulate() in play");
  if (turn.number !== world.turn)
    throw new Error(`turn ${turn.number} is stale: the game is in turn ${world.turn}`);
  if (!Number.isFinite(antWorth)) throw new RangeError(`antWorth must be a finite number, not ${antWorth}`);
  const rules = openRules(turn);
  const { state, water } = startOf(turn, world, options, rules);
  const { settings, grid, isScene, colony } = world;
  const origin: Origin = {
    makeState: colony.makeState,
    settings,
    grid,
    isScene,
    water,
    lastSeen: world.lastSeen.slice(),
    number: turn.number,
    ants: [...colony.living, ...colony.dead].map(({ id, waiting, wasBlocked }) => ({
      id,
      waiting,
      wasBlocked,
    })),
    nextId: colony.nextId,
  };
  return new TurnSimulation(
    Flat.of(state, rules, antWorth),
    (flat, player, tools, checkFresh) => openSeat(makeTurn, origin, flat, player, tools, checkFresh),
    turn,
    options,
  );
}
