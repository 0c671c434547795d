// The types that a grid game's SDK re-exports with `export type *`. Authors get a grid from their turn.
export type { Bitboard } from "./bitboard.js";
export type { Field } from "./fields.js";
export type { Grid } from "./grid.js";
export type { Routes } from "./kernels.js";
export type { CostOptions, InfluenceOptions, Pair, Reach, WalkOptions } from "./options.js";
export type { Step } from "./torus.js";
