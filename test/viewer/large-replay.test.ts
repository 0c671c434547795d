import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { encodeRecording } from "../../src/games/halite1/replay/recording.js";
import { decodeReplay } from "../../src/replay/replay-file.js";

const AREA = 128 * 128;
const layer = (valueAt) => Uint8Array.from({ length: AREA }, (_, square) => valueAt(square));
const recording = {
  terrain: { width: 128, height: 128, productions: layer((square) => square % 9) },
  names: ['a "[name\\', "b]},"],
  frames: Array.from({ length: 100 }, (_, frame) => ({
    owners: layer((square) => square % 3),
    strengths: layer((square) => square + frame),
  })),
  moves: Array.from({ length: 99 }, (_, frame) => layer((square) => (square + frame) % 5)),
};
const bytes = encodeRecording(recording);

it("reads a long replay as it was written, whatever its BOM, white space and order of keys", async () => {
  const names = JSON.stringify(recording.names);
  const text = String(bytes)
    .replace(`"player_names":${names},`, "")
    .replace("{", () => `\ufeff{"player_names" : ${names},\r\n`);
  const { replay } = await decodeReplay(Buffer.from(text.replaceAll("]]],", "]]] ,\r\n")), "long.hlt");
  expect(Buffer.compare(encodeRecording(replay.recording), bytes)).toBe(0);
});

it("refuses a long replay that is cut short or damaged", async () => {
  await expect(decodeReplay(bytes.subarray(0, 9e6), "long.hlt")).rejects.toThrow(/^long.hlt: .*cut short/);
  const damaged = Buffer.from(bytes).fill("x", 5e5, 5e5 + 1);
  await expect(decodeReplay(damaged, "long.hlt")).rejects.toThrow(/^long.hlt: .*JSON/);
});

it("views a long replay in a heap that could not hold its arrays", () => {
  const folder = mkdtempSync(join(tmpdir(), "halyard-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "long.hlt");
  writeFileSync(path, bytes);
  const main = fileURLToPath(new URL("../../dist/src/cli/main.js", import.meta.url));
  const printed = execFileSync(process.execPath, ["--max-old-space-size=48", main, "view", path]);
  expect(String(printed).trim()).toBe(`${path}.html`);
});
