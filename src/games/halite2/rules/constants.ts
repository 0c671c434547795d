import * as v from "valibot";

type WholeConstant =
  | `${"BASE" | "ADDITIONAL"}_PRODUCTIVITY`
  | `${"BASE" | "MAX"}_SHIP_HEALTH`
  | `${"PLANETS" | "SHIPS"}_PER_PLAYER`
  | `WEAPON_${"COOLDOWN" | "DAMAGE"}`
  | "DOCKED_SHIP_REGENERATION"
  | "DOCK_TURNS"
  | "EXTRA_PLANETS"
  | "MAX_TURNS"
  | "PRODUCTION_PER_SHIP"
  | "RESOURCES_PER_RADIUS"
  | "SPAWN_RADIUS";
type RealConstant =
  `${"DOCK" | "EXPLOSION" | "SHIP" | "WEAPON"}_RADIUS` | `MAX_${"ACCELERATION" | "SPEED"}` | "DRAG";

export type Constants = Readonly<
  Record<WholeConstant | RealConstant, number> & { INFINITE_RESOURCES: boolean }
>;

const whole = (standard: number, least: number, most: number): v.GenericSchema<unknown, number> =>
  v.optional(v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most)), standard);
const real = (standard: number, most: number): v.GenericSchema<unknown, number> =>
  v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(most)), standard);

/** The official constants, each with its standard value and the range that this referee accepts. */
export const constantsSchema: v.GenericSchema<unknown, Constants> = v.object({
  ADDITIONAL_PRODUCTIVITY: whole(6, 0, 65535),
  BASE_PRODUCTIVITY: whole(6, 0, 65535),
  BASE_SHIP_HEALTH: whole(255, 1, 65535),
  DOCKED_SHIP_REGENERATION: whole(0, 0, 65535),
  DOCK_RADIUS: real(4, 1000),
  DOCK_TURNS: whole(5, 1, 65535),
  DRAG: real(10, 1000),
  EXPLOSION_RADIUS: real(10, 1000),
  EXTRA_PLANETS: whole(4, 0, 12),
  INFINITE_RESOURCES: v.optional(v.boolean(), true),
  MAX_ACCELERATION: real(7, 1000),
  MAX_SHIP_HEALTH: whole(255, 1, 65535),
  MAX_SPEED: real(7, 1000),
  MAX_TURNS: whole(300, 0, 2 ** 32 - 1),
  PLANETS_PER_PLAYER: whole(6, 0, 100),
  PRODUCTION_PER_SHIP: whole(72, 1, 65535),
  RESOURCES_PER_RADIUS: whole(144, 0, 65535),
  SHIPS_PER_PLAYER: whole(3, 1, 1000),
  SHIP_RADIUS: real(0.5, 100),
  SPAWN_RADIUS: whole(2, 0, 10),
  WEAPON_COOLDOWN: whole(1, 0, 65535),
  WEAPON_DAMAGE: whole(64, 0, 65535),
  WEAPON_RADIUS: real(5, 1000),
});

export const STANDARD_CONSTANTS: Constants = v.parse(constantsSchema, {});

/** A replay states its constants, so a game that is cut short this way is an ordinary one. */
export function limitTurns(constants: Constants, maxTurns: number = constants.MAX_TURNS): Constants {
  return { ...constants, MAX_TURNS: Math.min(constants.MAX_TURNS, maxTurns) };
}

/** The engine keeps health, damage and production in 16 bits, and drops any fraction. */
export function toUint16(value: number): number {
  return value & 0xffff;
}
