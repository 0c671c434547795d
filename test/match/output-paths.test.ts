import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { auctionFolder, gamblerPath } from "../support/auction.js";

it.each([
  ["--replay", "", "the name of a file to write is empty"],
  ["--replay", "new/", "new/: is a folder, not a file"],
  ["--logs", "game.ts/logs", "game.ts/logs/seat-0.log: not a directory"],
])("refuses %s %j before any bot starts", (flag, path, message) => {
  const { folder, run } = auctionFolder();
  const { status, stderr } = run(["play", "game.ts", gamblerPath, "touch started", flag, path]);
  expect([status, stderr]).toEqual([2, `halyard: ${message}\n`]);
  expect(existsSync(join(folder, "started"))).toBe(false);
});

it("refuses a bot's log that cannot be written", () => {
  const { status, stderr } = auctionFolder().run(["bot", "game.ts", gamblerPath, "--log", "."], "");
  expect([status, stderr]).toEqual([2, "halyard: .: is a folder, not a file\n"]);
});

it.each(["game.ts", "bot.ts", "helper.ts", "a.map"])("does not write a replay over %s, an input", (input) => {
  const { folder, run, writeBot } = auctionFolder();
  for (const file of ["helper.ts", "a.map"]) writeFileSync(join(folder, file), "1;");
  const bots = [writeBot("bot", "", 'import "./helper.js";'), gamblerPath];
  const before = readFileSync(join(folder, input), "utf8");
  const { status, stderr } = run(["play", "game.ts", ...bots, "--map", "a.map", "--replay", `./${input}`]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("would be overwritten")]);
  expect(readFileSync(join(folder, input), "utf8")).toBe(before);
});

it.runIf(existsSync("/proc/self"))("refuses a folder that the system will not make", () => {
  const { status, stderr } = auctionFolder().run(["new", "halite2", "/proc/no/project"]);
  expect([status, stderr]).toEqual([2, "halyard: /proc/no/project: no such file or directory\n"]);
});
