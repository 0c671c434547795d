import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { game } from "../../src/games/halite2/game.js";
import { halyard, scratchFolder } from "../support/cli.js";
import { describeWithReference } from "../support/reference.js";
import { referenceText } from "./referee-support.js";

const SETUP = "read a; read a; read a; echo bot";
const idle = `${SETUP}; while read a; do echo; done`;
const onTurnTwo = (command: string) =>
  `${SETUP}; read a; echo; read a; ${command}; while read a; do echo; done`;

function engine(args: string[], cwd = scratchFolder()) {
  const read = (pattern: RegExp) =>
    JSON.parse(
      readFileSync(join(cwd, readdirSync(cwd).find((name) => pattern.test(name)) as string), "utf8"),
    );
  return { ...halyard(["engine", "halite2", "-s", "106", "-d", "240 160", ...args], { cwd }), cwd, read };
}

function folderWithConstants(text: string) {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, "c.json"), text);
  return cwd;
}

describe("engine halite2", () => {
  it("tells of a game and an ejection in the official words, and logs it", () => {
    const rogue = onTurnTwo("echo 't 0 8 0 ' >&2");
    const run = engine([rogue, idle]);
    const error = "ERROR: Bot #0: Invalid thrust 8 for ship 0 (maximum is 7). (at character 8.)";
    expect(run.stdout.replace(/\d{8}-\d{6}[-+]\d{4}|\d{10}/g, "T").split("\n")).toEqual([
      "Game constants: all default",
      rogue,
      idle,
      "Seed: 106 Dimensions: 240x160",
      "Init Message sent to player 0.",
      "Init Message sent to player 1.",
      "Init Message received from player 0, bot.",
      "Init Message received from player 1, bot.",
      "Turn 1",
      "Turn 2",
      error,
      "Input received from bot:",
      "t 0 8 0 ",
      "       ^",
      "Map seed was 106",
      "Opening a file at ./replay-T--106-240-160-T.hlt",
      "Player #0, bot, came in rank #2 and was last alive on frame #1, producing 0 ships and dealing 0 damage!",
      "Player #1, bot, came in rank #1 and was last alive on frame #2, producing 0 ships and dealing 0 damage!",
      "",
    ]);
    expect(run.status).toBe(0);
    expect(run.read(/^0-\d+\.log$/)[0].Error).toEqual({ Turn: 2, Message: expect.stringContaining(error) });
  });

  it("changes constants, renames bots, logs for all and prefers a Replays folder", () => {
    const cwd = folderWithConstants('\ufeff{"MAX_TURNS": 3,\r\n"SHIPS_PER_PLAYER": 5}');
    mkdirSync(join(cwd, "out/Replays"), { recursive: true });
    const flags = ["-qo", "--log", "--no-compression", "--constantsfile", "c.json", "-i", "out"];
    const result = JSON.parse(engine([...flags, idle, "Alice", idle, "Bob"], cwd).stdout);
    expect(Object.keys(result.error_logs)).toEqual(["0", "1"]);
    expect(result.replay).toMatch(/^out\/Replays\/replay-/);
    const document = JSON.parse(readFileSync(join(cwd, result.replay), "utf8"));
    expect(document).toMatchObject({ player_names: ["Alice", "Bob"], num_frames: 4 });
    expect(Object.keys(document.frames[0].ships[1])).toHaveLength(5);
    expect(game.openReplay(document).verify()).toBeNull();
  });

  it("lets a solo player end its game", () => {
    const run = engine(["-n", "4", "--no-compression", onTurnTwo("echo q")]);
    expect(run.stdout).toContain("Turn 2\nGame aborted by player.\n");
    expect(game.openReplay(run.read(/hlt$/)).verify()).toBeNull();
  });

  it("finishes where the official program hangs or aborts: a crash under -t, a missing folder", () => {
    const run = engine(["-t", "-i", "new/folder", idle, onTurnTwo("exit 3")]);
    expect(run.stdout).toContain("ERROR: Bot #1: The bot exited with status 3.");
    expect([run.status, readdirSync(join(run.cwd, "new/folder")).length]).toEqual([0, 1]);
  });

  it("skips the replay of a game that an error ends at once, and keeps the stack trace", () => {
    const run = engine([idle, "printf 'Traceback:\\n  line 1\\nOops\\n' >&2; sleep 5"]);
    expect(run.stdout).toContain(
      "Oops\n--- End bot output ---\nSkipping replay (bot errored on first turn).",
    );
    expect(run.read(/^1-\d+\.log$/)[1].Error.Message).toContain("Oops");
  });

  it.each([
    [[idle, idle, idle], "Must have either 2 or 4 players, or a solo player."],
    [[idle], "Must have either 2 or 4 players for map creation."],
    [["-n", "2", idle, idle], "Only single-player mode enables"],
    [["-d", "9999 9", idle, idle], "9999x9 is out of range"],
    [["--constantsfile", "c.json", idle, idle], "c.json: DRAG: "],
    [["--constantsfile", "none.json", idle, idle], "none.json: no such file"],
  ])("gives status 1 for bad usage %#", (args, message) => {
    const run = engine(args, folderWithConstants('{"DRAG": "high"}'));
    expect([run.status, run.stdout + run.stderr]).toEqual([1, expect.stringContaining(message)]);
  });
});

describeWithReference("engine halite2 against the official program", () => {
  it("prints its quiet result in the same form, and the same constants", async () => {
    const official = await referenceText("cli", "chaos-timeout-4p.quiet.json");
    const shape = (text: string) => text.replace(/\d+/g, "N");
    const { stdout } = engine(["-q", onTurnTwo("exit"), onTurnTwo("exit"), idle, idle]);
    expect(shape(stdout)).toBe(shape(official));
    expect(JSON.parse(engine(["--print-constants"]).stdout)).toEqual(
      JSON.parse(official).gameplay_parameters,
    );
  });
});
