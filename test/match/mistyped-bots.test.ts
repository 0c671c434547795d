import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { resolveBot } from "../../src/loader/resolve-bot.js";
import { scratchFolder } from "../support/cli.js";

it("refuses a missing module whose path has a space, and still takes commands that end in a script", async () => {
  await expect(resolveBot("halite2", "my bots/bot.ts")).rejects.toThrow("not a bundled bot, a module file");
  for (const command of ["node MyBot.js", "exec node MyBot.js", "A=1 node a.js", "cd a && node b.js"]) {
    expect(await resolveBot("halite2", command)).toMatchObject({ kind: "command", command });
  }
});

it("says how to run a script that is not executable", async () => {
  const script = join(scratchFolder(), "MyBot.py");
  writeFileSync(script, "");
  await expect(resolveBot("halite2", script)).rejects.toThrow('a command such as "python3 MyBot.py"');
  chmodSync(script, 0o755);
  expect(await resolveBot("halite2", script)).toMatchObject({ kind: "command" });
});
