// The game that `new game` scaffolds, which shared code has never heard of.
import { spawnSync } from "node:child_process";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { cliPath, scratchFolder } from "./cli.js";

export const auctionPath = fileURLToPath(
  new URL("../../src/scaffold/template/game/game.ts", import.meta.url),
);
export const gamblerPath = join(auctionPath, "../bots/gambler.ts");

/** The input of seat 0, from turn 0, with these lines of coins and prize. */
export const inputOf = (...views: string[]) =>
  views.map((view, turn) => `turn ${turn} 0 2 1\n${view}\ngo\n`).join("");

/** The output of a bot that makes these bids, from turn 1. */
export const outputOf = (...bids: number[]) => `go\n${bids.map((bid) => `${bid}\ngo\n`).join("")}`;

export const messageOf = (turn: number) => ({
  phase: turn ? "turn" : "setup",
  turn,
  seat: 0,
  players: 2,
  seed: 1,
  lines: ["1 1"],
});

/** A bot in shell that runs `onTurn` before it ends each reply. */
export const shellBot = (onTurn = ":") =>
  `while read line; do if [ "$line" = go ]; then ${onTurn}; echo go; fi; done`;

/** A folder with the game as `game.ts`. */
export function auctionFolder(env: NodeJS.ProcessEnv = {}) {
  const folder = scratchFolder();
  cpSync(auctionPath, join(folder, "game.ts"));
  return {
    folder,
    run: (args: string[], input?: string) =>
      spawnSync(process.execPath, [cliPath, ...args], {
        cwd: folder,
        env: { ...process.env, ...env },
        input,
        encoding: "utf8",
        timeout: 60_000,
      }),
    /** Writes a bot module whose `play` has this body, and returns its file name. */
    writeBot(name: string, body: string, preamble = "") {
      const source = `import game from ${JSON.stringify(auctionPath)};
        ${preamble}
        export default game.defineBot({ name: ${JSON.stringify(name)}, play(turn) { ${body} } });`;
      writeFileSync(join(folder, `${name}.ts`), source);
      return `${name}.ts`;
    },
  };
}
