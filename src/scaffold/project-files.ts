import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { packageRoot } from "../backend/package-root.js";
import { InputError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import { shellQuote } from "../core/text.js";
import { blamingFile } from "../io/files.js";
import { moduleOf } from "../loader/own-games.js";
import { copyOfBot } from "./bundled-source.js";
import { filesIn } from "./files-in.js";
import { kitTarball, readKitManifest } from "./kit-tarball.js";

export interface Project {
  /** By path within the project. */
  readonly files: ReadonlyMap<string, string | Uint8Array>;
  /** The arguments of `halyard` that play its first game. */
  readonly firstGame: readonly string[];
}

export interface ProjectOptions {
  readonly kernel?: boolean;
  /** A bundled bot whose source takes the place of the template's bot. */
  readonly from?: string;
}

type Files = Map<string, string | Uint8Array>;

const TEMPLATE: string = join(packageRoot, "src", "scaffold", "template");
/** npm leaves a `.gitignore` out of a package, so the template has it under another name. */
const RENAMED: Readonly<Record<string, string>> = { gitignore: ".gitignore" };

/** The shared template with the game's laid over it, and then the same for the kernel's files. */
export function planProject(game: Game, { kernel: withKernel = false, from }: ProjectOptions): Project {
  if (game.template === undefined) {
    throw new InputError(
      `${game.title} has no project template; for a new game, write "halyard new game <dir>"`,
    );
  }
  const gameTemplate = fileURLToPath(game.template);
  const layers = withKernel ? ["base", "kernel"] : ["base"];
  const files = overlay(
    layers.flatMap((layer: string) => [join(TEMPLATE, layer), join(gameTemplate, layer)]),
  );
  const { opponent } = JSON.parse(readFileSync(join(gameTemplate, "template.json"), "utf8"));
  for (const file of from === undefined ? [] : copyOfBot(game.name, from, opponent)) files.set(...file);
  return withKit(files, moduleOf(game)?.path ?? game.name, opponent, withKernel);
}

/** A small whole game, with its bots. */
export function planGameProject({ kernel, from }: ProjectOptions): Project {
  if (kernel || from !== undefined)
    throw new InputError(`--${kernel ? "kernel" : "from"}: is for a bot's project, not for a new game`);
  return withKit(overlay([join(TEMPLATE, "base"), join(TEMPLATE, "game")]), "./game.ts", "gambler", false);
}

function overlay(folders: readonly string[]): Files {
  const files = folders.flatMap((folder: string) => blamingFile(folder, () => [...filesIn(folder)]));
  return new Map(files.map(([name, content]) => [RENAMED[name] ?? name, content]));
}

function withKit(files: Files, game: string, opponent: string, withKernel: boolean): Project {
  const firstGame = ["play", game, "bot.ts", opponent, "--view", "game.html", "--annotate"];
  const tarball = kitTarball();
  files.set(tarball.name, tarball.content);
  files.set("package.json", manifest(tarball.name, firstGame, withKernel));
  return { files, firstGame };
}

/** It has no name, so that any folder's will do. */
function manifest(tarball: string, firstGame: readonly string[], withKernel: boolean): string {
  const { devDependencies: kitTools, engines } = readKitManifest();
  const project = {
    private: true,
    type: "module",
    engines,
    scripts: {
      start: `halyard ${firstGame.map(shellQuote).join(" ")}`,
      test: "node --import halyard/register --test *.test.ts",
      typecheck: withKernel ? "halyard types assembly/crowding.ts && tsc" : "tsc",
      ...(withKernel && { bench: "halyard bench --suite crowding.bench.ts" }),
    },
    dependencies: { halyard: `file:${tarball}` },
    devDependencies: { "@types/node": kitTools["@types/node"], typescript: kitTools.typescript },
  };
  return `${JSON.stringify(project, null, 2)}\n`;
}
