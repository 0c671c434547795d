import { join, posix } from "node:path";
import { packageRoot } from "../backend/package-root.js";
import { InputError } from "../core/errors.js";
import { bundledBotNames } from "../loader/bot-source.js";
import { filesIn } from "./files-in.js";

const RELATIVE_IMPORT: RegExp = /(?<=\bfrom ")\.[^"]+/g;

/** A bundled bot's folder and those of the bots that it imports, with a `bot.ts` and a test that lead to it. */
export function copyOfBot(
  game: string,
  argument: string,
  opponent: string,
): Map<string, string | Uint8Array> {
  const name = argument.toLowerCase();
  const known = bundledBotNames(game);
  if (!known.includes(name)) {
    throw new InputError(
      `--from: ${game} has no bundled bot "${argument}" (choose from ${known.join(", ")})`,
    );
  }
  const files = new Map<string, string | Uint8Array>();
  const folders = new Set([name]);
  for (const folder of folders) {
    for (const [file, content] of filesIn(join(packageRoot, "bots", game, folder))) {
      const path = posix.join(folder, file);
      files.set(path, content);
      for (const target of content.toString().match(RELATIVE_IMPORT) ?? []) {
        folders.add(posix.join(path, "..", target).split("/")[0]);
      }
    }
  }
  files.set("bot.ts", `export { default } from "./${name}/index.js";\n`);
  files.set("bot.test.ts", testAgainst(opponent));
  return files;
}

function testAgainst(opponent: string): string {
  return `import assert from "node:assert/strict";
import { test } from "node:test";
import { quickGame } from "halyard/testing";
import bot from "./bot.js";

// \`quickGame\` fails the test if the bot throws or is ejected.
test("lasts through the opening against ${opponent}", async () => {
  const { turns } = await quickGame(bot, ["${opponent}"], { seed: 1, maxTurns: 20 });
  assert.equal(turns, 20);
});
`;
}
