import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";
import { scratchFolder } from "../support/cli.js";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const built = (path: string) => JSON.stringify(here(`../../dist/src/${path}`));

export const gamblerPath = here("gambler.ts");

/** A folder with the built command line, with one more game registered. */
export function auctionFolder(env: NodeJS.ProcessEnv = {}) {
  const folder = scratchFolder();
  const main = join(folder, "main.mjs");
  buildSync({
    entryPoints: [here("game.ts")],
    bundle: true,
    format: "esm",
    outfile: join(folder, "game.mjs"),
  });
  writeFileSync(
    main,
    `import { runCommandLine } from ${built("cli/program.js")};
    import { flushOutput } from ${built("io/terminal.js")};
    import { registerGame } from ${built("loader/games.js")};
    registerGame("auction", () => import("./game.mjs"));
    const status = await runCommandLine(process.argv.slice(2));
    await flushOutput();
    process.exit(status);`,
  );
  return {
    folder,
    main,
    run: (args: string[], input?: string) =>
      spawnSync(process.execPath, [main, ...args], {
        cwd: folder,
        env: { ...process.env, ...env },
        input,
        encoding: "utf8",
        timeout: 60_000,
      }),
    /** Writes a bot module whose `play` has this body, and returns its file name. */
    writeBot(name: string, body: string, preamble = "") {
      const source = `import { defineBot } from ${JSON.stringify(here("sdk.ts"))};
        ${preamble}
        export default defineBot({ name: ${JSON.stringify(name)}, play(turn) { ${body} } });`;
      writeFileSync(join(folder, `${name}.ts`), source);
      return `${name}.ts`;
    },
  };
}
