import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageRoot } from "../backend/package-root.js";
import { InputError } from "../core/errors.js";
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

/** npm leaves a `.gitignore` out of a package, so the template has it under another name. */
const RENAMED: Readonly<Record<string, string>> = { gitignore: ".gitignore" };

/** The shared template with the game's laid over it, and then the same for the kernel's files. */
export function planProject(game: string, { kernel: withKernel = false, from }: ProjectOptions): Project {
  const gameTemplate = join(packageRoot, "src", "games", game, "template");
  if (!existsSync(gameTemplate)) throw new InputError(`${game} has no project template`);
  const files = new Map<string, string | Uint8Array>();
  for (const layer of withKernel ? ["base", "kernel"] : ["base"]) {
    for (const template of [join(packageRoot, "src", "scaffold", "template"), gameTemplate]) {
      for (const [name, content] of filesIn(join(template, layer))) files.set(RENAMED[name] ?? name, content);
    }
  }
  const { opponent } = JSON.parse(readFileSync(join(gameTemplate, "template.json"), "utf8"));
  for (const file of from === undefined ? [] : copyOfBot(game, from, opponent)) files.set(...file);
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
      start: `halyard ${firstGame.join(" ")}`,
      test: "node --import halyard/register --test *.test.ts",
      typecheck: withKernel ? "halyard types assembly/crowding.ts && tsc" : "tsc",
      ...(withKernel && { bench: "halyard bench --suite crowding.bench.ts" }),
    },
    dependencies: { halyard: `file:${tarball}` },
    devDependencies: { "@types/node": kitTools["@types/node"], typescript: kitTools.typescript },
  };
  return `${JSON.stringify(project, null, 2)}\n`;
}
