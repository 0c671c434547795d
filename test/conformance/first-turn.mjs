import { sceneTools } from "../../dist/src/runtime/scene-tools.js";

/** Turn 1 of a two-player game, as the first seat's SDK shows it. */
export function firstTurn(game, sdk, settings, seed) {
  const match = game.createMatch({ names: ["one", "two"], seed, record: false });
  const players = ["one", "two"].map((name) => sdk.createPlayer(name, sceneTools(settings)));
  for (const [seat, player] of players.entries()) player.read(match.prompt(seat).message());
  match.step(players.map((player) => ({ lines: player.reply(), milliseconds: 0, failure: null })));
  return players[0].read(match.prompt(0).message());
}
