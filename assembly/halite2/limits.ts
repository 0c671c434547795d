export const MAX_SHIPS = 32_768;
export const MAX_PLANETS = 1024;
export const MAX_BODIES: i32 = MAX_SHIPS + MAX_PLANETS;
/** A call stops early when one more answer might not fit, and is then repeated for the rest. */
export const MAX_RESULTS: i32 = 2 * MAX_BODIES;
/** How many lists of bodies stay indexed at one time. */
export const INDEX_COUNT = 16;

export const MAX_THRUST = 7;
export const SHIP_RADIUS = 0.5;
/** A move is `thrust * DEGREES + angle`, and 0 is staying. */
export const DEGREES = 360;

/** Of one skirmish: the ships of each side that fight, and the enemy replies that are tried. */
export const MAX_SIDE = 24;
export const MAX_REPLIES = 128;
/** The bits of `unitTraits`. */
export const FIRES_NOW = 1;
export const FIRES_NEXT = 2;
export const IS_ARRIVING = 4;
