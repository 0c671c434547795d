import type { Game } from "../core/game.js";
import type { RerunTurn } from "./rerun.js";

export type OrderPair = [now: string, recorded: string];

/** One row for each unit that has an order on either side; a side without one is empty. */
export function sideBySide(game: Game, { orders, recordedOrders }: RerunTurn): OrderPair[] {
  const rows = new Map<string, OrderPair>();
  [orders, recordedOrders].forEach((side: readonly string[], column: number): void => {
    for (const order of side) {
      const unit = game.unitOrdered?.(order) ?? order;
      const row = rows.get(unit) ?? ["", ""];
      row[column] = row[column] === "" ? order : `${row[column]}; ${order}`;
      rows.set(unit, row);
    }
  });
  const units = [...rows.keys()].sort(new Intl.Collator("en", { numeric: true }).compare);
  return units.map((unit: string): OrderPair => rows.get(unit) as OrderPair);
}
