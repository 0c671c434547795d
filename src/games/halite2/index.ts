export type { Point } from "../../core/annotations.js";
export type { Approach, Crowd, Encounter, Motion } from "./kernels/types.js";
export { PLANS } from "./learn/aims.js";
export { FleetModel } from "./learn/fleet-model.js";
export { FleetSurvey } from "./learn/survey.js";
export type { Body, Planet, Ship, ShipStatus } from "./sdk/bodies.js";
export { openingVolleys, type Volleys } from "./sdk/combat/opening-volleys.js";
export type { Arrival, Fight, Reply, Tactics } from "./sdk/combat/tactics.js";
export {
  DOCK_RANGE,
  DOCK_TURNS,
  MAX_HEALTH,
  MAX_PLANETS,
  MAX_SHIPS,
  MAX_THRUST,
  PRODUCTION_PER_TURN,
  SHIP_COST,
  SHIP_RADIUS,
  WEAPON_DAMAGE,
  WEAPON_RANGE,
} from "./sdk/constants.js";
export { defineBot, type Halite2Bot } from "./sdk/define-bot.js";
export type { Filter } from "./sdk/filter.js";
export { angleTo, approachPoint, canDock, distance, meanPosition, pointAt } from "./sdk/geometry.js";
export type { Move, Order } from "./sdk/order.js";
export { createTurn, type Scene, type ScenePlanet, type SceneShip } from "./sdk/scene.js";
export type { Turn } from "./sdk/turn.js";
export type { Halite2SimulationOptions } from "./simulation/convert.js";
export type { Flat } from "./simulation/flat.js";
