// Test files share the kit's modules, and a game that one of them loaded would claim the next one's replays.
import { type OwnGame, ownGames } from "../../src/loader/own-games.js";

(ownGames() as OwnGame[]).length = 0;
