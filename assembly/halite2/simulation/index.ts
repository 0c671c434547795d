import { reserve } from "../../shared/memory";
import { MAX_PLANETS, MAX_SHIPS } from "../limits";
import { MAX_SHIP_IDS, PLANET_SIZE, PLANETS, SHIP_SIZE } from "./state";
import { step } from "./step";

export * from "./state";

export const state: StaticArray<f64> = reserve<f64>(
  PLANETS + MAX_PLANETS * PLANET_SIZE + MAX_SHIPS * SHIP_SIZE,
);
export const orders: StaticArray<i32> = reserve<i32>(MAX_SHIP_IDS);

export function play(): void {
  step(state, orders);
}
