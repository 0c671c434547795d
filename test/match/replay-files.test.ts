import { randomBytes } from "node:crypto";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { create } from "tar";
import { expect, it } from "vitest";
import { compressZstd, decompress } from "../../src/io/compression.js";
import { MAX_REPLAY_BYTES, readReplayFile } from "../../src/replay/replay-file.js";
import { auctionFolder, gamblerPath } from "../support/auction.js";
import { scratchFolder } from "../support/cli.js";

const SKIPPABLE = Buffer.from("5e2a4d1802000000ffff", "hex");

async function verifyAll(
  makeFiles: (replay: Buffer) => Promise<Record<string, string | Uint8Array>>,
  more = [],
) {
  const { folder, run } = auctionFolder();
  run(["play", "game.ts", gamblerPath, gamblerPath, "--replay", "clean"]);
  const files = await makeFiles(readFileSync(join(folder, "clean")));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return run(["verify", ...Object.keys(files), ...more, "--json"]);
}

it("reads a replay however it was saved, whatever its name", async () => {
  const { status, stdout } = await verifyAll(async (replay) => ({
    "gzip.hlt": gzipSync(replay),
    "zstd.gz": await compressZstd(replay),
    twice: gzipSync(await compressZstd(replay)),
    frames: Buffer.concat([
      SKIPPABLE,
      await compressZstd(replay.subarray(0, 9)),
      SKIPPABLE,
      await compressZstd(replay.subarray(9)),
    ]),
    windows: `\ufeff\r\n${JSON.stringify(JSON.parse(String(replay)), null, 2).replaceAll("\n", "\r\n")}\r\n`,
  }));
  expect(JSON.parse(stdout).replays.map(({ ok, turns }) => [ok, turns])).toEqual(Array(5).fill([true, 6]));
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
    Buffer.concat([SKIPPABLE, ...Array(3).fill(await compressZstd(Buffer.alloc(limit / 2)))]),
  ]) {
    await expect(decompress(Buffer.from(bytes), limit)).rejects.toThrow("larger than the limit of 1 MiB");
  }
});

it("says in one line what a file of a neighbouring kind is, and what to do", async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "game.hlt"), "{}");
  const tar = create({ cwd: folder, sync: true }, ["game.hlt"]).read() as Buffer;
  const setUp = "turn 0\r\nloadtime 3000\r\nrows 2\r\ncols 2\r\n";
  const cases: [string | Uint8Array, RegExp][] = [
    [await compressZstd(Buffer.from('{"REPLAY_FILE_VERSION":3,"full_frames":[]}')), /Halite III/],
    ['{"steps": [], "name": "halite"}', /Halite IV/],
    ["\ufeff\n<html><script>visualizer.loadReplayData('{}')", /Ants visualiser page.*\.replay/],
    [readFileSync(new URL("../../dist/viewer.html", import.meta.url)), /Halyard's visualiser page/],
    ["<!DOCTYPE html><title>Not found</title>", /web page/],
    [gzipSync(`${setUp}m ..\r\nm .%\r\n`), /Ants stream/],
    [`${setUp}ready\r\n`, /bot's input/],
    ["rows 2\ncols 2\nplayers 2\nm 0.\nm .1\n", /Ants map/],
    ["HLT 9\n18 18 3 121\n", /Halite I replay in the binary format/],
    [`40 40 2\r\nA\r\nB\r\n${"0 ".repeat(1600)}`, /Halite I replay in the text format/],
    ["b'(\\xb5/\\xfd'", /Python bytes.*literal_eval/],
    [Buffer.from("\ufeff{}", "utf16le"), /UTF-16/],
    ['{"format":"halyard-results"}\n{"kind":"game"}\n', /results of compare/],
    [zipSync({ "game.hlt": Buffer.from("{}") }), /zip archive; unpack/],
    ...[tar, gzipSync(tar), await compressZstd(tar)].map((bytes): [Uint8Array, RegExp] => [
      bytes,
      /tar archive/,
    ]),
  ];
  const path = join(folder, "file");
  const errorOf = async () => readReplayFile(path);
  for (const [content, message] of cases) {
    writeFileSync(path, content);
    await expect(errorOf()).rejects.toThrow(new RegExp(`^.*file: .*${message.source}.*$`));
  }
  writeFileSync(path, gzipSync(Buffer.concat([tar, randomBytes(9000)])));
  truncateSync(path, MAX_REPLAY_BYTES + 1);
  await expect(errorOf()).rejects.toThrow("tar archive");
});
