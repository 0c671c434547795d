import type { TimeLimits } from "../../../runtime/scene-tools.js";

export { MAX_PLANETS, MAX_SHIPS, MAX_THRUST, SHIP_RADIUS } from "#wasm/halite2";

export const MAX_HEALTH = 255;
/** Between centres. */
export const WEAPON_RANGE = 6;
/** Of one volley, shared among its targets. */
export const WEAPON_DAMAGE = 64;
/** From a planet's surface to a ship's centre. */
export const DOCK_RANGE = 4.5;
/** To dock, and again to undock. */
export const DOCK_TURNS = 5;
/** What each fully docked ship adds to its planet's store in a turn. */
export const PRODUCTION_PER_TURN = 6;
export const SHIP_COST = 72;
export const TIME_LIMITS: TimeLimits = { setupMs: 60_000, turnMs: 2000 };
