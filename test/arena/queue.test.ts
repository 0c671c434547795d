import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { openDataset } from "../../src/dataset/dataset.js";
import { cliPath } from "../support/cli.js";
import { describeNeeding } from "../support/reference.js";
import { hasRedis, silentServer, startRedis } from "./redis.js";
import { conclusions, project, TINY } from "./support.js";

const duel = (...more: string[]) => [
  "compare",
  "halite1",
  "grower.ts+patience=9",
  "improved",
  ...TINY,
  ...more,
];

describeNeeding("redis-server", hasRedis, "the queue", () => {
  it("collects the same rows as this machine does", async () => {
    const { url } = await startRedis();
    const { start, json, path } = project();
    project().start("worker", "--queue", url, "--workers", "1");
    const collect =
      "learn collect halite2 --games 2 --min-built 0 --min-damage 0 --size 120x80 --max-turns 20".split(" ");
    expect((await start(...collect, "--out", "queued", "--queue", url).ended).status).toBe(0);
    expect(json(...collect, "--out", "local").rows).toBeGreaterThan(0);
    const shards = (folder: string) =>
      openDataset(path(folder)).shards.map((shard) => readFileSync(shard.path, "base64"));
    expect(shards("queued")).toEqual(shards("local"));
  });

  it("gives the local results, from workers that lack the bots' files, though one is killed mid-game", async () => {
    const { url } = await startRedis();
    const { start, json, run, games, waitForLines } = project();
    const command = duel("--games", "40", "--seed", "7", "--losses", "1");
    const elsewhere = project();
    elsewhere.write("grower.ts", "");
    const doomed = elsewhere.start("worker", "--queue", url, "--workers", "2");
    const queued = start(...command, "--queue", url, "--results", "queue.jsonl", "--json");
    await waitForLines("queue.jsonl", 10);
    doomed.child.kill("SIGKILL");
    const survivor = elsewhere.start("worker", "--queue", url, "--workers", "1");

    const local = json(...command, "--results", "local.jsonl");
    const report = JSON.parse((await queued.ended).stdout);
    expect(conclusions(report)).toEqual(conclusions(local));
    expect(games("queue.jsonl")).toEqual(games("local.jsonl"));
    expect(run("verify", ...report.worstLosses.map((loss) => loss.replay)).status).toBe(0);

    const tuning = ["tune", "halite1", "grower.ts", ...TINY, "--games", "8", "--window", "2", "--seed", "1"];
    expect(conclusions(json(...tuning, "--queue", url))).toEqual(conclusions(json(...tuning, "--fresh")));
    survivor.child.kill("SIGTERM");
    expect((await survivor.ended).status).toBe(0);
  });

  it("says so when a worker lacks a command's script, and when the server goes away", async () => {
    const { url, redis } = await startRedis();
    const { start, run, write, waitForLines } = project();
    project().start("worker", "--queue", url, "--workers", "1");
    write("bot.sh", "exit 1");
    expect(run("compare", "halite1", "sh bot.sh", "random", "--queue", url)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('lacks the files of "sh bot.sh"'),
    });
    expect(run(...duel("--queue", url.replace("secret", "wrong"))).stderr).toContain("WRONGPASS");

    const { ended } = start(...duel("--games", "10000", "--queue", url, "--results", "r.jsonl"));
    await waitForLines("r.jsonl", 3);
    redis.kill("SIGKILL");
    expect(await ended).toMatchObject({ status: 2, stderr: expect.stringContaining("lost the connection") });
  });
});

it("names a server that does not answer or is not there, without its password", async () => {
  const { server, port } = await silentServer();
  const { start } = project();
  const url = `redis://:secret@127.0.0.1:${port}`;
  const refusal = (cause: string) =>
    `halyard: --queue: cannot use Redis at redis://127.0.0.1:${port} (${cause})\n`;
  expect(await start(...duel("--queue", url)).ended).toMatchObject({
    status: 2,
    stderr: refusal("no answer within 4 s"),
  });
  server.close();
  expect(await start("worker", "--queue", url).ended).toMatchObject({
    status: 2,
    stderr: refusal(`connect ECONNREFUSED 127.0.0.1:${port}`),
  });
});

it("loads neither bullmq nor ioredis without --queue", () => {
  const { write, folder } = project();
  write("spy.cjs", 'process.on("exit", () => console.error(Object.keys(require.cache).join()))');
  const args = [
    "--require",
    "./spy.cjs",
    cliPath,
    ...duel("--games", "2", "--losses", "0", "--workers", "1"),
  ];
  const { stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
  expect(stderr).toContain("cli-progress");
  expect(stderr).not.toMatch(/bullmq|ioredis/);
});
