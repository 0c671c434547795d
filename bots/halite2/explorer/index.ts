import type { ParameterTable } from "halyard";
import { defineBot, FleetSurvey, MAX_SHIPS, PLANS, type Ship, type Turn } from "halyard/halite2";

const parameters = {
  /** The chance, in each turn, that a ship draws a plan again. */
  redrawChance: { value: 0.3, min: 0, max: 1 },
  /** With more ships than this, all attack. */
  fleetLimit: { value: 20, min: 0, max: MAX_SHIPS, integer: true },
} satisfies ParameterTable;

type ExplorerTurn = Turn<keyof typeof parameters>;
/** By ship id. */
type Plans = Map<number, number>;

/** Follows random plans, so that its games show which of them win. */
export default defineBot({
  name: "explorer",
  parameters,
  rehearse: true,
  setup: (): Plans => new Map(),
  play(turn: ExplorerTurn, plans: Plans): void {
    const survey = new FleetSurvey(turn);
    survey.follow(survey.ships.map((ship: Ship): number => planFor(turn, ship, plans)));
  },
});

function planFor({ myShips, parameters, random }: ExplorerTurn, ship: Ship, plans: Plans): number {
  if (myShips.length > parameters.fleetLimit) return PLANS.indexOf("attack");
  const kept = plans.get(ship.id);
  const plan =
    kept === undefined || random.chance(parameters.redrawChance) ? random.integer(PLANS.length) : kept;
  plans.set(ship.id, plan);
  return plan;
}
