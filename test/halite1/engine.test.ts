import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { halyard, scratchFolder } from "../support/cli.js";
import { describeWithReference } from "../support/reference.js";
import { referenceBytes } from "./support.js";

const SETUP = "read a; read a; read a; read a; echo chaos-mix";
const replying = (...replies: string[]) =>
  `${SETUP}; ${replies.map((reply) => `read a; printf '${reply}\\n'`).join("; ")}`;
const idle = `${SETUP}; while read a; do echo; done`;

function engine(args: string[], cwd = scratchFolder()) {
  const read = (pattern: RegExp) =>
    readFileSync(join(cwd, readdirSync(cwd).find((name) => pattern.test(name)) as string), "utf8");
  return { ...halyard(["engine", "halite1", ...args], { cwd }), cwd, read };
}

/** Without the clock's readings. */
const timeless = (text: string) => text.replace(/\d{10}/g, "ID").replace(/used \d+/g, "used N");

describe("engine halite1", () => {
  it("takes flags as scripts pass them, renames bots and prefers a Replays folder", () => {
    const cwd = scratchFolder();
    mkdirSync(join(cwd, "out/Replays"), { recursive: true });
    const run = engine(["-qot", "-d 9 8", "--seed 5", idle, "Alice", idle, "b".repeat(40), "-i", "out"], cwd);
    expect(timeless(run.stdout)).toBe("8 8\nout/Replays/ID-5.hlt 5\n1 2 80\n2 1 80\n \n ");
    const replay = JSON.parse(readFileSync(join(cwd, run.stdout.split(/\s/)[2]), "utf8"));
    expect(replay.player_names).toEqual(["Alice", "b".repeat(30)]);
  });

  it("finishes where the official program hangs or aborts: a crash under -t, a missing folder", () => {
    const run = engine(["-t", "-d", "8 8", "-s", "5", "-i", "new/folder", idle, "exit 3"]);
    expect(run.status).toBe(0);
    expect(run.stdout).toContain(
      "Player #2, Bot #2; timed out during Init, came in rank #2 and was last alive on frame #-1!",
    );
    expect(readdirSync(join(run.cwd, "new/folder"))).toHaveLength(1);
    expect(run.read(/^2-.*log$/)).toBe(" --- Init ---\n\nERRORED!\nNo response received.");
  });

  it("reads stderr as orders and logs the rest of it", () => {
    const run = engine(["-qrt", "-d", "8 8", idle, `${SETUP}; read a; printf 'Traceback\\nline 2\\n' >&2`]);
    expect(run.read(/^2-.*log$/)).toMatch(
      /\(if any\):\nTraceback\n --- Bot was killed.*\nline 2\n\n --- End bot/,
    );
    expect(readdirSync(run.cwd)).toHaveLength(1);
  });

  it("plays one bot alone on a map for more", () => {
    const run = engine(["-qt", "-n", "4", "-d", "8 8", "-s", "2", idle]);
    const { num_players, frames } = JSON.parse(run.read(/hlt$/));
    expect([num_players, frames.length]).toEqual([1, 81]);
    expect(frames[0].flat().filter(([owner]) => owner !== 0)).toHaveLength(1);
  });

  it.each([
    [["-s", "x", "true"], "--seed"],
    [["-d", "20", "true"], "--dimensions"],
    [["-d", "1 6", "-s", "3", "true", "true"], "too small"],
    [["-n", "2", "true", "true"], "Only single-player mode"],
    [["-o", "true", "name"], "Invalid number of player parameters"],
    [["-i", "/dev/null/x", "true"], "/dev/null/x: not a directory"],
  ])("exits with 1 on %j", (args, cause) => {
    const run = engine(args);
    expect(run.status).toBe(1);
    expect(run.stdout + run.stderr).toContain(cause);
  });
});

describeWithReference("engine halite1 against the official output", () => {
  const sample = (name: string) => timeless(referenceBytes("cli", `${name}.txt`).toString());
  const ejections = (...flags: string[]) => {
    const cwd = scratchFolder();
    const bots = {
      "./bot-a": idle,
      "./bot-garbage": replying("3 9 1", "3 8 0 3 9 0", "debug: hello"),
      "./bot-silent": replying("15 15 2", "16 15 0", "16 15 0", "15 15 0"),
    };
    for (const [path, script] of Object.entries(bots))
      writeFileSync(join(cwd, path), script, { mode: 0o755 });
    return engine([...flags, "-t", "-d", "20 20", "-s", "302", ...Object.keys(bots)], cwd);
  };

  it("prints and logs a game with ejections", () => {
    const run = ejections();
    // The official set-up lines come in no fixed order.
    const settled = (text: string) => text.replace(/received from player \d/g, "received");
    expect(settled(timeless(run.stdout))).toBe(settled(sample("normal-ejections")));
    expect(timeless(run.read(/^2-/))).toBe(sample("ejection-log-garbage"));
    expect(timeless(run.read(/^3-/))).toBe(sample("ejection-log-timeout"));
    expect(timeless(ejections("-q").stdout)).toBe(sample("quiet-ejections"));
  });

  it("refuses no bots, and seven", () => {
    expect(engine([])).toMatchObject({ status: 1, stdout: sample("error-no-bots") });
    const seven = engine(["-q", ...Array(7).fill("./bot-a")]);
    expect(seven).toMatchObject({ status: 1, stdout: sample("error-seven-bots") });
  });
});
