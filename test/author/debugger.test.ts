import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { auctionFolder, gamblerPath } from "../support/auction.js";
import { cliPath } from "../support/cli.js";
import { AWKWARD_NAME } from "./support.js";

const client = fileURLToPath(new URL("debugger-client.mjs", import.meta.url));

it("rerun stops at a breakpoint in the author's file on the chosen turn, for longer than the time limit", () => {
  const { folder, run, writeBot } = auctionFolder();
  const source = readFileSync(
    join(folder, writeBot("a", "calls++;\nturn.orders[0] = calls;", "let calls: number = 0;")),
  );
  mkdirSync(join(folder, AWKWARD_NAME));
  const bot = join(folder, AWKWARD_NAME, "my #1 bot.ts");
  writeFileSync(bot, source);
  run(["play", "game.ts", bot, gamblerPath, "--replay", "a.json"]);

  const rerun = [cliPath, "rerun", "a.json", bot, "--player", "0", "--turn", "4", "--json"];
  const args = ["--experimental-websocket", client, pathToFileURL(bot).href, "4", "calls", ...rerun];
  const session = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8", timeout: 60_000 });
  expect(session.status, session.stderr).toBe(0);
  const { seen, report } = JSON.parse(session.stdout);
  expect(seen).toEqual([4]);
  expect(report).toMatchObject({ failure: null, warnings: [] });
  expect(report.turns[4]).toMatchObject({ same: true, orders: ["4"] });
  expect(report.turns[4].milliseconds).toBeGreaterThan(1000);
});
