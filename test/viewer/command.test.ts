import {
  copyFileSync,
  existsSync,
  linkSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { Sketchbook } from "../../src/viewer/sketchbook.js";
import { halyard, scratchFolder } from "../support/cli.js";
import { writeArtist } from "./support.js";

const NOTES = "game.hlt.notes.json.gz";

function workspace() {
  const cwd = scratchFolder();
  const run = (...args) => halyard(args, { cwd });
  const read = (name) => readFileSync(join(cwd, name));
  return {
    cwd,
    run,
    read,
    play: (bot, ...flags) =>
      run("play", "halite1", bot, "random", "--size", "20x20", "--no-time-limits", ...flags),
    notes: () => JSON.parse(gunzipSync(read(NOTES))),
    dataOf: (page) =>
      JSON.parse(gunzipSync(Buffer.from(/id="data"[^>]*>([^<]*)/.exec(read(page))[1], "base64"))),
  };
}

function withGame() {
  const space = workspace();
  const report = JSON.parse(space.play("improved", "--seed", "1", "--replay", "game.hlt", "--json").stdout);
  return { ...space, report };
}

describe("view", () => {
  it("writes the page beside the replay, with the turn times that play saved", () => {
    const { run, dataOf, report } = withGame();
    expect(run("view", "game.hlt")).toMatchObject({ status: 0, stdout: "game.hlt.html\n", stderr: "" });
    expect(dataOf("game.hlt.html").notes.seats[0].turnMs).toHaveLength(report.turns);
    expect(JSON.parse(run("view", "game.hlt", "--out", "a b/$&.html", "--json").stdout)).toEqual({
      game: "halite1",
      turns: report.turns,
      replay: "game.hlt",
      notes: NOTES,
      page: "a b/$&.html",
    });
  });

  it("leaves out the notes of another game", () => {
    const { cwd, run, play, dataOf } = withGame();
    play("improved", "--seed", "2", "--replay", "other.hlt");
    copyFileSync(join(cwd, "other.hlt"), join(cwd, "game.hlt"));
    const { stdout, stderr } = run("view", "game.hlt", "--json");
    expect(stderr).toContain(`${NOTES} belongs to another game`);
    expect(JSON.parse(stdout).notes).toBeNull();
    expect(dataOf("game.hlt.html").notes).toBeNull();
  });

  it("never writes over the replay or its notes, under any name", () => {
    const { cwd, run, read } = withGame();
    const before = [read("game.hlt"), read(NOTES)];
    symlinkSync("game.hlt", join(cwd, "soft.html"));
    linkSync(join(cwd, "game.hlt"), join(cwd, "hard.html"));
    for (const out of ["./game.hlt", "new/../game.hlt", "soft.html", "hard.html", NOTES]) {
      const { status, stderr } = run("view", "game.hlt", "--out", out);
      expect([status, stderr]).toEqual([2, expect.stringContaining("is an input")]);
    }
    expect(before[0].equals(read("game.hlt")) && before[1].equals(read(NOTES))).toBe(true);
  });

  it("names a damaged or newer notes file, and the cause", () => {
    const { cwd, run, read, notes } = withGame();
    const faults = [
      [read(NOTES).subarray(0, 50), "gzip data is damaged"],
      [gzipSync(JSON.stringify({ ...notes(), version: 2 })), "version 2, which is newer"],
      [gzipSync(JSON.stringify({ ...notes(), seats: [{ turnMs: ["slow"] }] })), "seats.0.turnMs.0"],
    ];
    for (const [content, cause] of faults) {
      writeFileSync(join(cwd, NOTES), content);
      const { status, stderr } = run("view", "game.hlt");
      expect([status, stderr]).toEqual([2, expect.stringMatching(`^halyard: ${NOTES}: .*${cause}`)]);
    }
  });

  it.each([
    ["", "is empty"],
    ['{"frames":[', "cut short"],
    ['{"name":"halyard"}', "not a replay"],
  ])("refuses the file %j, and writes nothing", (content, cause) => {
    const { cwd, run } = workspace();
    writeFileSync(join(cwd, "bad.hlt"), content);
    const { status, stderr } = run("view", "bad.hlt");
    expect([status, stderr]).toEqual([2, expect.stringMatching(`^halyard: bad.hlt: .*${cause}`)]);
    expect(readdirSync(cwd)).toEqual(["bad.hlt"]);
  });
});

describe("play", () => {
  it("keeps drawings by turn only under --annotate, and plays the same game either way", () => {
    const { cwd, play, read, notes } = workspace();
    const drawing =
      "draw.circle({ x: 1, y: 2 }, number); if (draw.enabled && number === 2) draw.circle({ x: NaN, y: 0 }, 1);";
    const artist = writeArtist(cwd, "halite1", "improved", drawing);
    const { stdout } = play(artist, "--seed", "1", "--replay", "game.hlt", "--annotate");
    expect(stdout).toContain("made 1 drawing(s) with a bad point");
    const circle = (radius) => [{ kind: "circle", at: { x: 1, y: 2 }, radius }];
    expect(notes().seats[0].marks.slice(0, 3)).toEqual([[], circle(1), circle(2)]);
    const annotated = read("game.hlt");

    play(artist, "--seed", "1", "--replay", "game.hlt");
    expect(notes().seats[0].marks).toEqual([]);
    expect(read("game.hlt").equals(annotated)).toBe(true);
  });

  it("writes a page with no replay, and ends by saying where it is", () => {
    const { cwd, play } = workspace();
    const [, path] = /Watch it in a browser: (.*)\n$/.exec(play("improved", "--seed", "3", "--view").stdout);
    expect(existsSync(path)).toBe(true);
    expect(readdirSync(cwd)).toEqual(["halite1-3.html"]);
  });

  it.each([
    [["--annotate"], "add --replay or --view"],
    [["--view", "bot.ts"], "does not end in .html"],
    [["--view", "x.html", "--replay", "x.html"], "would overwrite"],
  ])("refuses %j before the game", (flags, cause) => {
    const { cwd, play } = workspace();
    const { status, stderr } = play("improved", ...flags);
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
    expect(readdirSync(cwd)).toEqual([]);
  });
});

describe("the sketchbook", () => {
  it("stops at its size limit, and says in which turn", () => {
    const sketchbook = new Sketchbook(2);
    const text = "x".repeat(30e6);
    for (let turn = 0; turn < 6; turn++) {
      sketchbook.penFor(1).note({ x: 0, y: 0 }, text);
      sketchbook.endTurn(turn);
    }
    expect(sketchbook.marks[1].map((marks) => marks.length)).toEqual([1, 1, 1, 0, 0, 0]);
    expect(sketchbook.warnings(1)).toEqual([expect.stringContaining("from turn 3 on")]);
    expect(sketchbook.warnings(0)).toEqual([]);
  });

  it("scales a heat map between its finite values, and leaves the others blank", () => {
    const sketchbook = new Sketchbook(1);
    sketchbook.penFor(0).heat(new Float64Array([-4, 0, 4, Number.NaN, Number.POSITIVE_INFINITY]), 5);
    sketchbook.endTurn(0);
    const [{ low, high, levels }] = sketchbook.marks[0][0];
    expect([low, high, ...Buffer.from(levels, "base64")]).toEqual([-4, 4, 1, 128, 255, 0, 0]);
  });
});
