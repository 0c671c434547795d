import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../backend/package-root.js";
import { InputError } from "../core/errors.js";
import { kitTarball, readKitManifest } from "./kit-tarball.js";

export interface Project {
  /** By path within the project. */
  readonly files: ReadonlyMap<string, string | Uint8Array>;
  /** The arguments of `halyard` that play its first game. */
  readonly firstGame: readonly string[];
}

/** npm leaves a `.gitignore` out of a package, so the template has it under another name. */
const RENAMED: Readonly<Record<string, string>> = { gitignore: ".gitignore" };

/** The shared template with the game's laid over it, and then the same for the kernel's files. */
export function planProject(game: string, withKernel: boolean): Project {
  const gameTemplate = join(packageRoot, "src", "games", game, "template");
  if (!existsSync(gameTemplate)) throw new InputError(`${game} has no project template`);
  const files = new Map<string, string | Uint8Array>();
  for (const layer of withKernel ? ["base", "kernel"] : ["base"]) {
    for (const template of [join(packageRoot, "src", "scaffold", "template"), gameTemplate]) {
      for (const [name, content] of filesIn(join(template, layer))) files.set(RENAMED[name] ?? name, content);
    }
  }
  const { opponent } = JSON.parse(readFileSync(join(gameTemplate, "template.json"), "utf8"));
  const firstGame = ["play", game, "bot.ts", opponent, "--view", "game.html", "--annotate"];
  const tarball = kitTarball();
  files.set(tarball.name, tarball.content);
  files.set("package.json", manifest(tarball.name, firstGame, withKernel));
  return { files, firstGame };
}

function* filesIn(folder: string): Iterable<[string, Uint8Array]> {
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    if (statSync(join(folder, name)).isFile()) yield [name, readFileSync(join(folder, name))];
  }
}

/** It has no name, so that any folder's will do. */
function manifest(tarball: string, firstGame: readonly string[], withKernel: boolean): string {
  const { devDependencies: kitTools, engines } = readKitManifest();
  const project = {
    private: true,
    type: "module",
    engines,
    scripts: {
      start: `halyard ${firstGame.join(" ")}`,
      test: "node --import halyard/register --test *.test.ts",
      typecheck: "tsc",
      ...(withKernel && { bench: "halyard bench --suite crowding.bench.ts" }),
    },
    dependencies: { halyard: `file:${tarball}` },
    devDependencies: { "@types/node": kitTools["@types/node"], typescript: kitTools.typescript },
  };
  return `${JSON.stringify(project, null, 2)}\n`;
}
