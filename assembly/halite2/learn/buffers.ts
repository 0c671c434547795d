import { reserve } from "../../shared/memory";
import { MAX_BODIES, MAX_PLANETS } from "../limits";

// src/games/halite2/learn/kernel/layout.ts holds the same values, and describes the groups and buffers.
export const NEAR_GROUPS = 5;
export const SIZE_GROUPS = 3;
export const CANDIDATES = 3;
export const MAX_LIST_LENGTH = 64;
const ROWS_PER_CALL = 128;
const MAX_MEMBERS: i32 = MAX_BODIES + MAX_PLANETS;

export const memberX: StaticArray<f64> = reserve<f64>(MAX_MEMBERS);
export const memberY: StaticArray<f64> = reserve<f64>(MAX_MEMBERS);
export const memberRadius: StaticArray<f64> = reserve<f64>(MAX_MEMBERS);
export const memberId: StaticArray<f64> = reserve<f64>(MAX_MEMBERS);
export const groupStarts: StaticArray<i32> = reserve<i32>(NEAR_GROUPS + SIZE_GROUPS + 1);
export const rowMembers: StaticArray<i32> = reserve<i32>(ROWS_PER_CALL);
export const rowFeatures: StaticArray<f32> = reserve<f32>(ROWS_PER_CALL * (11 * MAX_LIST_LENGTH + 5));
export const rowNearest: StaticArray<i32> = reserve<i32>(ROWS_PER_CALL * NEAR_GROUPS * CANDIDATES);
