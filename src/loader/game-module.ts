import { resolve } from "node:path";
import { InputError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { blamingFile } from "../io/files.js";
import { describeThrow } from "../own-game/faults.js";
import { gameOf } from "../own-game/rules-game.js";
import { divertOutput } from "../runtime/output-guard.js";
import type { ModuleExports } from "./compiled-module.js";
import { loadModule } from "./load-bot.js";
import { type GameModule, noteOwnGame, ownGames } from "./own-games.js";
import { trustModule } from "./trusted-games.js";

/** A module runs once in a process for each version of its code. `taken` has the names that it may not have. */
export async function loadGameModule(source: string | GameModule, taken: readonly string[]): Promise<Game> {
  const { code, inputs } =
    typeof source === "string"
      ? await (await import("./bundle-module.js")).buildBundle(source)
      : { code: source.code, inputs: undefined };
  const label = typeof source === "string" ? source : source.path;
  const module = { path: resolve(label), code };
  const known = ownGames().find(
    (own): boolean => own.module.path === module.path && own.module.code === code,
  );
  const game = known?.game ?? (await run(module, label));
  if (taken.includes(game.name))
    throw new InputError(`${label}: name: "${game.name}" is a bundled game's; choose another`);
  noteOwnGame({ game, module, files: inputs ?? known?.files ?? [] });
  if (typeof source === "string") trustModule(game.name, module.path);
  return game;
}

async function run(module: GameModule, label: string): Promise<Game> {
  const restoreOutput = divertOutput(process.stderr.write.bind(process.stderr));
  const exports: ModuleExports = await loadModule(module)
    .catch((error: unknown): never => {
      throw new InputError(`${label}: the game's module threw on import: ${describeThrow(error)}`);
    })
    .finally(restoreOutput);
  return blamingFile(label, (): Game => gameOf(exports.default, module.path));
}
