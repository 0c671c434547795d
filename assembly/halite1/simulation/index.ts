// The rules of Halite I, for the referee and for bots that simulate.
import { MAX_AREA } from "../../grid/torus";
import { reserve } from "../../shared/memory";
import { HEADER_BYTES } from "./state";
import { step, takeStock } from "./step";

export {
  ALIVE,
  DEATH_TURNS,
  HEADER_BYTES,
  HEIGHT,
  IS_OVER,
  MAP_HASH,
  PLAYER_COUNT,
  TERRITORIES,
  TERRITORY_SUMS,
  TURN_LIMIT,
  TURNS_PLAYED,
  WIDTH,
} from "./state";

export const state: StaticArray<u8> = reserve<u8>(HEADER_BYTES + 3 * MAX_AREA);
export const orders: StaticArray<u8> = reserve<u8>(MAX_AREA);

export function stepState(): void {
  step(state, orders);
}

export function takeStockOfState(): void {
  takeStock(state);
}
