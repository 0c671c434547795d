import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { auctionFolder, gamblerPath } from "../toy-game/command-line.js";

it("plays, serves and verifies a fourth game that only the registry names", () => {
  const { folder, run } = auctionFolder();
  const piped = `node main.mjs bot auction '${gamblerPath}' --seed 1`;
  const played = run(["play", "auction", gamblerPath, piped, "--seed", "3", "--replay", "a.json", "--json"]);
  const { players, turns } = JSON.parse(played.stdout);
  expect(turns).toBe(6);
  expect(players.map((player) => player.ejected)).toEqual([null, null]);
  expect(players.map((player) => player.rank).sort()).toEqual([1, 2]);
  expect(run(["verify", "a.json"]).status).toBe(0);

  const record = JSON.parse(readFileSync(join(folder, "a.json"), "utf8"));
  record.points[4][0]++;
  writeFileSync(join(folder, "b.json"), JSON.stringify(record));
  const altered = run(["verify", "b.json"]);
  expect(altered.status).toBe(1);
  expect(altered.stdout).toContain("turn 4, points");
});
