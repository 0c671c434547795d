import { reserve } from "../../shared/memory";
import { MAX_BODIES, MAX_PLANETS } from "../limits";

/** Unowned planets, own planets, enemy planets, own ships and enemy ships, each by rising x. */
export const NEAR_GROUPS = 5;
/** After those, the three groups of planets again, largest first. */
export const SIZE_GROUPS = 3;
/** How many of each near group are named as well as measured. */
export const CANDIDATES = 3;
export const MAX_LIST_LENGTH = 64;
export const ROWS_PER_CALL = 128;
const MAX_MEMBERS: i32 = MAX_BODIES + MAX_PLANETS;

/** The members of all the groups, one group after another. */
export const memberX: StaticArray<f64> = reserve<f64>(MAX_MEMBERS);
export const memberY: StaticArray<f64> = reserve<f64>(MAX_MEMBERS);
export const memberRadius: StaticArray<f64> = reserve<f64>(MAX_MEMBERS);
export const memberId: StaticArray<f64> = reserve<f64>(MAX_MEMBERS);
export const groupStarts: StaticArray<i32> = reserve<i32>(NEAR_GROUPS + SIZE_GROUPS + 1);
/** For each row, the member that it describes. */
export const rowMembers: StaticArray<i32> = reserve<i32>(ROWS_PER_CALL);
export const rowFeatures: StaticArray<f32> = reserve<f32>(ROWS_PER_CALL * (11 * MAX_LIST_LENGTH + 5));
/** For each row and near group, the nearest members; -1 for a missing one. */
export const rowNearest: StaticArray<i32> = reserve<i32>(ROWS_PER_CALL * NEAR_GROUPS * CANDIDATES);
