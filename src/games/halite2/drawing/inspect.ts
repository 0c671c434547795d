import type { Point } from "../../../core/annotations.js";
import type { Fact, Inspection, Moment } from "../../../drawing/painter.js";
import type { Constants } from "../rules/constants.js";
import { type PlanetTrack, placeOf, type ShipState, type ShipTrack, stateOf } from "./scenes.js";

export function inspectShip(ship: ShipTrack, { frame, progress }: Moment, constants: Constants): Inspection {
  const state = stateOf(ship, frame);
  const at = frame < ship.from ? null : placeOf(ship, frame + progress);
  const unborn: Fact[] = at === null ? [["Built in turn", ship.from]] : [];
  const facts = state === undefined ? unborn : shipFacts(state, constants);
  const { id, seat } = ship;
  return { key: `ship-${id}`, title: `Ship ${id}`, seat, at, radius: constants.SHIP_RADIUS, facts };
}

function shipFacts(state: ShipState, constants: Constants): Fact[] {
  const { health, status, planet, turnsLeft, order = "none", thrust, heading } = state;
  const facts: Fact[] = [
    ["Position", describePoint(state)],
    ["Health", `${health} of ${constants.MAX_SHIP_HEALTH}`],
    ["Status", planet === undefined ? status : `${status}, planet ${planet}`],
    ["Order", thrust === undefined ? order : `${order} ${thrust} at ${heading}°`],
  ];
  return turnsLeft === undefined ? facts : [...facts, ["Turns left", turnsLeft]];
}

export function inspectPlanet(planet: PlanetTrack, { frame }: Moment, constants: Constants): Inspection {
  const { id, radius, spots, states } = planet;
  const state = states[frame];
  const facts: Fact[] =
    state === undefined
      ? []
      : [
          ["Position", describePoint(planet)],
          ["Radius", radius.toFixed(2)],
          ["Health", state.health],
          ["Spots taken", `${state.attached} of ${spots}`],
          ["Next ship", `${state.stored} of ${constants.PRODUCTION_PER_SHIP}`],
        ];
  return { key: `planet-${id}`, title: `Planet ${id}`, seat: state?.seat ?? null, at: planet, radius, facts };
}

function describePoint({ x, y }: Point): string {
  return `${x.toFixed(2)}, ${y.toFixed(2)}`;
}
