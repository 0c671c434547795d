import type { GameRegistry } from "../core/game.js";

export const games: GameRegistry = {
  ants: () => import("./ants/game.js"),
  halite1: () => import("./halite1/game.js"),
  halite2: () => import("./halite2/game.js"),
};
