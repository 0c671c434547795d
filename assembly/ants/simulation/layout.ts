// A state is one array of words: a header, and then lists whose places the header gives.

// Fixed for a game.
export const WIDTH: i32 = 0;
export const HEIGHT: i32 = 1;
export const PLAYER_COUNT: i32 = 2;
export const HILL_COUNT: i32 = 3;
export const ANT_SLOTS: i32 = 4;
export const FOOD_SLOTS: i32 = 5;
export const ATTACK_RADIUS2: i32 = 6;
export const GATHER_RADIUS2: i32 = 7;
export const TURN_LIMIT: i32 = 8;
export const CUTOFF_TURNS: i32 = 9;
export const WAIVERS: i32 = 10;
/** How many words the whole state has. */
export const LENGTH: i32 = 11;

// Where each list starts: ant 3 stands on `state[state[ANT_SQUARES] + 3]`.
/** One bit a square. */
export const WATER: i32 = 12;
export const SCORES: i32 = 13;
export const HIVES: i32 = 14;
export const ANT_COUNTS: i32 = 15;
export const EJECTED: i32 = 16;
export const HILL_SQUARES: i32 = 17;
export const HILL_OWNERS: i32 = 18;
/** The last turn in which one of the owner's ants stood on it. */
export const HILL_TOUCHES: i32 = 19;
/** The turn of the raze, or 0. */
export const HILL_RAZES: i32 = 20;
export const ANT_SQUARES: i32 = 21;
export const ANT_OWNERS: i32 = 22;
export const ANT_BIRTHS: i32 = 23;
/** The turn of the death, or 0. */
export const ANT_DEATHS: i32 = 24;
export const FOOD_SQUARES: i32 = 25;
/** For the slots that are not in use yet, the turn at whose end the food comes, in rising order. */
export const FOOD_ARRIVALS: i32 = 26;
/** The turn in which it went, or 0. */
export const FOOD_REMOVALS: i32 = 27;
/** For food that has gone, the gatherer or NOBODY. */
export const FOOD_GATHERERS: i32 = 28;

// What play changes.
/** The last turn played. */
export const TURN: i32 = 29;
/** Slots are used in order and never again, so a slot names one ant or food. */
export const ANTS_USED: i32 = 30;
export const FOOD_USED: i32 = 31;
/** Who holds most of the population: a player, THE_FOOD or NOBODY. */
export const LEADER: i32 = 32;
export const LEAD_TURNS: i32 = 33;
export const ENDING: i32 = 34;
export const HEADER_LENGTH: i32 = 35;

export const NOBODY: i32 = -1;
export const THE_FOOD: i32 = -2;

// The endings.
export const PLAYING: i32 = 0;
export const EXTERMINATION: i32 = 1;
export const LONE_SURVIVOR: i32 = 2;
export const NOT_GATHERING: i32 = 3;
export const NOT_RAZING: i32 = 4;
export const RANK_STABILIZED: i32 = 5;
export const TURN_LIMIT_REACHED: i32 = 6;
/** Player 0 is out, and what the others have left is not known. */
export const ELIMINATED: i32 = 7;

// The bits of WAIVERS. The first two switch off the endings that a partial position cannot judge.
export const HIDDEN_ANTS: i32 = 1;
export const HIDDEN_HILLS: i32 = 2;
// The others are rules from before the end of the contest.
export const IGNORES_SIEGES: i32 = 4;
export const FREE_BONUS: i32 = 8;
export const FREE_EJECTION: i32 = 16;

export const MAX_PLAYERS: i32 = 10;
export const MAX_SQUARES: i32 = 256 * 256;
/** For ants, for food and for hills alike. */
export const MAX_SLOTS: i32 = 2 * MAX_SQUARES;
export const CONTEST_CUTOFF_SHARE: f64 = 0.85;
