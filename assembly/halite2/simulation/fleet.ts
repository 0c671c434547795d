// What a step knows of each ship beside the state, by its place in the list. Each step fills it anew.
import { reserve } from "../../shared/memory";
import { MAX_PLANETS, MAX_SHIPS } from "../limits";

/** Event times are rounded to ticks. */
export const TICKS = 10_000;
export const ALIVE: i32 = TICKS + 1;
export const BEFORE_CONTACTS = -1;

/** A body is a ship's place, or this plus a planet's id. */
export const FIRST_PLANET: i32 = MAX_SHIPS;

export const PATH_X = 0;
export const PATH_Y = 1;
export const PATH_VELOCITY_X = 2;
export const PATH_VELOCITY_Y = 3;
export const PATH_SIZE = 4;
export const paths: StaticArray<f64> = reserve<f64>(MAX_SHIPS * PATH_SIZE);

export const owners: StaticArray<u8> = reserve<u8>(MAX_SHIPS);
/** 1 for a ship that holds no docking spot. */
export const isLoose: StaticArray<u8> = reserve<u8>(MAX_SHIPS);
export const canFire: StaticArray<u8> = reserve<u8>(MAX_SHIPS);
/** By body: a tick, `BEFORE_CONTACTS` or `ALIVE`. */
export const diedAt: StaticArray<i16> = reserve<i16>(MAX_SHIPS + MAX_PLANETS);
