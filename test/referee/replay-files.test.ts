import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { compressZstd, decompress } from "../../src/referee/compression.js";
import { auctionFolder, gamblerPath } from "../toy-game/command-line.js";

async function verifyAll(
  makeFiles: (replay: Buffer) => Promise<Record<string, string | Uint8Array>>,
  more = [],
) {
  const { folder, run } = auctionFolder();
  run(["play", "auction", gamblerPath, gamblerPath, "--replay", "clean"]);
  const files = await makeFiles(readFileSync(join(folder, "clean")));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return run(["verify", ...Object.keys(files), ...more, "--json"]);
}

it("reads a replay however it was saved, whatever its name", async () => {
  const { status, stdout } = await verifyAll(async (replay) => ({
    "gzip.hlt": gzipSync(replay),
    "zstd.gz": await compressZstd(replay),
    windows: `\ufeff\r\n${JSON.stringify(JSON.parse(String(replay)), null, 2).replaceAll("\n", "\r\n")}\r\n`,
  }));
  expect(JSON.parse(stdout).replays.map(({ ok, turns }) => [ok, turns])).toEqual(Array(3).fill([true, 6]));
  expect(status).toBe(0);
});

it("names each bad file and its cause, and still checks the good ones", async () => {
  const { status, stdout } = await verifyAll(
    async (replay) => ({
      empty: "",
      text: "hello",
      short: replay.subarray(0, 40),
      foreign: '{"name": "x"}',
      "short.gz": gzipSync(replay).subarray(0, 40),
      "short.zst": (await compressZstd(replay)).subarray(0, 40),
      "huge.zst": Buffer.from("28b52ffde00000000001000000", "hex"),
    }),
    ["missing", ".", "clean"],
  );
  expect(status).toBe(2);
  expect(JSON.parse(stdout).replays.map(({ error }) => error)).toEqual([
    "empty: is empty",
    expect.stringContaining("text: is not a replay"),
    expect.stringContaining("short: is not a replay, or is cut short"),
    expect.stringContaining("foreign: is JSON, but not a replay of"),
    expect.stringContaining("short.gz: its gzip data is damaged"),
    "short.zst: its zstd data is damaged or cut short",
    "huge.zst: is larger than the limit of 256 MiB",
    "missing: no such file or directory",
    ".: is a folder, not a file",
    null,
  ]);
});

it("holds the size limit while decompressing", async () => {
  const limit = 2 ** 20;
  // A zstd frame that declares no size: nine blocks that each repeat one byte 128 Ki times.
  const undeclared = Buffer.from(`28b52ffd0058${"02001020".repeat(8)}03001020`, "hex");
  expect(await decompress(undeclared, 2 * limit)).toHaveLength(9 * 2 ** 17);
  for (const bytes of [
    gzipSync(Buffer.alloc(limit + 1)),
    await compressZstd(Buffer.alloc(limit + 1)),
    undeclared,
  ]) {
    await expect(decompress(Buffer.from(bytes), limit)).rejects.toThrow("larger than the limit of 1 MiB");
  }
});
