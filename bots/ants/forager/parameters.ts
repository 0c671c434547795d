import type { ParameterTable } from "halyard";
import type { Turn } from "halyard/ants";

type Name = "foodRange" | "scoutRange" | "postSpacing" | "staleAfter";

export const parameters: ParameterTable<Name> = {
  /** The longest walk to a food. */
  foodRange: { value: 24, min: 4, max: 60, integer: true },
  /** The longest walk to a look-out post. */
  scoutRange: { value: 16, min: 9, max: 60, integer: true },
  /** Posts stand on a lattice of this side, so that ants sent to different posts see different ground. */
  postSpacing: { value: 5, min: 2, max: 12, integer: true },
  /** Turns out of sight until ground is worth another look, for the food that has grown there. */
  staleAfter: { value: 20, min: 1, max: 200, integer: true },
};

export type ForagerTurn = Turn<Name>;
