import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import fc from "fast-check";
import { describe, expect, it, onTestFinished } from "vitest";
import { compare, ladder, playGame, tune } from "../../src/arena/index.js";
import { readVerdict } from "../../src/arena/referee/verdict.js";
import { fingerprintCommand, hashOf } from "../../src/arena/results/fingerprint.js";
import { describeNeeding } from "../support/reference.js";
import { hasRedis, startRedis } from "./redis.js";
import { conclusions, isRunning, project, waitUntil } from "./support.js";

/** Each bot is a command that prints its score. */
const RUNS_BOTS = 'sh -c "$2"; sh -c "$3"';
const RUN = { game: "referee.json", workers: 1, seed: 1, games: 4 };
const DUEL = { ...RUN, bots: ["echo 2", "echo 1"] };
const declaration = (fields = {}) =>
  JSON.stringify({
    format: "halyard-referee",
    version: 1,
    players: 2,
    command: ["sh", "play.sh", "{seed}", "{bot1}", "{bot2}"],
    ...fields,
  });
const botFile = (command, parameters) =>
  JSON.stringify({ format: "halyard-bot", version: 1, command, parameters });

/** A project with a referee, as the current folder. */
function contest(script = RUNS_BOTS, fields = {}) {
  const before = process.cwd();
  const made = project();
  const write = (name, text) => {
    mkdirSync(dirname(made.path(name)), { recursive: true });
    made.write(name, text);
  };
  write("play.sh", script);
  write("referee.json", declaration(fields));
  process.chdir(made.folder);
  onTestFinished(() => process.chdir(before));
  return { ...made, write, lines: (name) => made.read(name).trimEnd().split("\n") };
}

describe("a referee's output", () => {
  it.each([
    ["10\n3\n", [1, 2], []],
    ["3 10", [2, 1], []],
    ["5\r\n\r\n5\r\n", [1, 1], []],
    ["-1\n0\nseed=7\n", [2, 1], [0]],
    ["0.25\n1e1\n", [2, 1], []],
    ["WARNING: 3 things\n200 turns\n42\nover\n1\n2\n99\n", [2, 1], []],
    ["7\na message\n8\n", [2, 1], []],
    ["\x1b[0m1\n0\n", [1, 2], []],
    ['{"ranks": [0, 0], "errors": [0, 0], "test_data": {"seed": 1}}', [1, 1], []],
    ['1\n0\n{"turn": 3}\nResult: {"ranks": [5, 2], "errors": [true, false]}\nbye', [2, 1], [0]],
    [`hello\n${JSON.stringify({ data: [{ a: 1 }], ranks: [1, 0] }, null, 1)}\nbye`, [2, 1], []],
    ['hello\n{"ranks": [1, 0],\n "errors": [1, 0]}\nbye', [2, 1], [0]],
    ['[{"ranks": [0, 1], "errors": [0, 2]}]', [1, 2], [1]],
  ])("%j is read", (output, ranks, failed) => {
    const verdict = readVerdict(output, 2);
    expect(verdict.map(({ rank }) => rank)).toEqual(ranks);
    expect(verdict.flatMap(({ error }, seat) => (error ? [seat] : []))).toEqual(failed);
  });

  it.each([
    "",
    "7\n",
    "1 2 3",
    "NaN\nNaN",
    "1e999\n0",
    "404 not found\n500 errors",
    '{"ranks": [0]}',
    '{"ranks": [0, "1"]}',
    '{"ranks": [0, 1], "errors": [0]}',
    '1\n0\n{"ranks": [0, 1',
    '[{"ranks": [0, 1]}, {"ranks": [1, 0]}]',
  ])("%j is no result", (output) => expect(() => readVerdict(output, 2)).toThrow(/^printed /));

  it("gives the same places as scores and as ranks", () => {
    const property = fc.property(fc.array(fc.integer({ min: -2, max: 3 }), { minLength: 2 }), (scores) => {
      const ranks = scores.map((own) => scores.filter((other) => own < other).length);
      for (const output of [scores.join("\n"), scores.join(" "), JSON.stringify({ ranks })])
        expect(readVerdict(output, scores.length).map(({ rank }) => rank - 1)).toEqual(ranks);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("a referee file", () => {
  it("works in each command", async () => {
    const { run, read } = contest('sh -c "$2"; sh -c "$3"; echo remark >&2');
    expect(run("play", "referee.json", "echo -1", "echo 4").stdout).toMatch(
      /1 +1 +echo 4 +4\n.*Player 0 \(echo -1\) was ejected: .*negative/s,
    );
    const report = await compare({ ...RUN, bots: ["echo 1", "echo 2"], games: 100, sprt: true, elo1: 200 });
    expect(report).toMatchObject({ game: "referee", wins: 0, sprt: { accepted: "H0" } });
    expect(read(report.worstLosses[0].replay)).toContain("remark");
    expect(run("ladder", "referee.json", "echo 1", "echo 2", "--games", "4").stdout).toMatch(/1 +echo 2 /);
  });

  it("passes each bot as one argument, untouched, with each seed from each seat", async () => {
    const { lines, games } = contest('printf "%s\\n" "$@" >> calls.log; echo 1 1');
    const bots = [`a "b" $(touch made) ; '`, "{bot1} $& é.ts"];
    const { results, draws } = await compare({ ...RUN, bots, games: 4 });
    const played = games(results);
    expect(lines("calls.log")).toEqual(
      played.flatMap(({ seed, lineup }) => [`${seed}`, ...lineup.map((bot) => bots[bot])]),
    );
    expect(new Set(played.map(({ seed, lineup }) => `${seed} ${lineup}`)).size).toBe(4);
    expect(new Set(played.map(({ seed }) => seed)).size).toBe(2);
    expect(Math.max(...played.map(({ seed }) => seed))).toBeLessThan(2 ** 31);
    expect([draws, existsSync("made")]).toEqual([4, false]);
  });

  it("fills the seats that a game has, and keeps the referee's replay", async () => {
    const seats = [1, 2, 3].map((seat) => [`-p${seat}`, `{name${seat}}`]);
    const { read } = contest('file=$1; shift; echo "$@" > $file; seq $1', {
      players: { min: 2, max: 3 },
      replayEnding: ".txt",
      command: ["sh", "play.sh", "{replay}", "{players}", ...seats, "bots/{bots}.exe"],
    });
    await playGame({ game: "referee.json", bots: ["a", "b"], replay: "game.txt" });
    expect(read("game.txt")).toBe("2 -p1 a -p2 b bots/a.exe bots/b.exe\n");
    const { worstLosses } = await compare({ ...RUN, bots: ["a", "b"], field: ["c"], games: 3 });
    const [{ replay, lineup }] = worstLosses;
    expect(replay).toMatch(/\.txt$/);
    expect(read(replay)).toContain(`3 -p1 ${lineup[0]} -p2 ${lineup[1]} -p3 ${lineup[2]} `);
    await expect(ladder({ ...RUN, players: 4 })).rejects.toThrow("2 to 3 players, not 4");
    await expect(
      playGame({ game: "referee.json", bots: ["a", "b"], replay: "play.sh", force: true }),
    ).rejects.toThrow("is an input");
  });

  it("finds its own files beside it, and the bots' from the current folder", async () => {
    const { write } = contest("exit 1");
    write("my bots/a.sh", "echo 5");
    write("my bots/b.sh", "echo $1");
    write("my bots/b.json", botFile("sh b.sh {n}", { n: { value: 6, min: 0, max: 9 } }));
    write("the contest/play.sh", RUNS_BOTS);
    const bots = ["sh 'my bots/a.sh'", "my bots/b.json"];
    for (const fields of [{}, { folder: "." }]) {
      write("the contest/it.JSON", `\ufeff${declaration(fields)}\r\n`);
      const { players } = await playGame({ game: "the contest/it.JSON", bots });
      expect(players.map(({ score }) => score)).toEqual([5, 6]);
    }
  });

  it("keeps the referee's ranks where a bot with an error is not last", async () => {
    contest(`echo '{"ranks": [0, 1], "errors": [1, 0]}'`);
    const { players } = await playGame({ game: "referee.json", bots: ["a", "b"] });
    expect(players[0]).toMatchObject({
      rank: 1,
      ejected: null,
      warnings: [expect.stringContaining("error")],
    });
  });

  it.each([
    [{ format: "other" }, "is not a referee file"],
    [{ version: 2 }, "upgrade Halyard"],
    [{ players: [2, 4] }, "players: expected a count"],
    [{ command: "sh play.sh" }, "command: expected a list"],
    [{ command: [] }, "must begin with a program"],
    [{ command: ["sh", "{bot1}"] }, "lacks {bot2}"],
    [{ command: ["sh", "{bot1}", "{bot2}", "{bot3}"] }, "names seat 3"],
    [{ command: ["sh", "{sead}", "{bots}"] }, "{sead} is none of"],
    [{ timeout: 3 }, "timeout: is no field"],
  ])("with %j is refused", async (fields, message) => {
    contest(RUNS_BOTS, fields);
    await expect(compare(DUEL)).rejects.toThrow(message);
  });

  it("warns of a command that cannot pair games", async () => {
    contest("echo 1 0", { command: ["sh", "play.sh", "{bots}"] });
    const notices = [];
    await compare({ ...DUEL, games: 2, notify: (text) => notices.push(text) });
    expect(notices).toEqual([expect.stringContaining("has no {seed}")]);
  });

  it("refuses what needs the rules", async () => {
    contest();
    await expect(compare({ ...DUEL, maxTurns: 5 })).rejects.toThrow("--max-turns: cannot be used");
  });
});

describe("a referee that fails", () => {
  it.each([
    ["echo 1 0; echo boom >&2; exit 3", /exited with status 3.*\| boom/s],
    ["echo waiting; setsid sleep 60 & echo $! >> pids.log; wait", /did not end within.*\| waiting/s],
  ])("by %j stops the run, which then resumes", async (fault, message) => {
    const script = `echo >> calls.log; if [ $(wc -l < calls.log) -gt 2 -a -e broken ]; then ${fault}; else ${RUNS_BOTS}; fi`;
    const { write, read, games } = contest(script);
    const options = { ...DUEL, results: "r.jsonl" };
    await compare({ ...options, games: 2 });
    write("broken", "");
    write("referee.json", declaration({ timeoutSeconds: fault.includes("sleep") ? 0.5 : 60 }));
    await expect(compare(options)).rejects.toThrow(message);
    expect(games("r.jsonl")).toHaveLength(2);
    expect(read("pids.log").split("\n").filter(Boolean).filter(isRunning)).toEqual([]);
    rmSync("broken");
    write("referee.json", declaration());
    expect(await compare(options)).toMatchObject({ wins: 4, run: { resumed: 2, played: 2 } });
  });

  it("on one seed has it replaced for the whole round", async () => {
    const { games } = contest(
      `[ -e first.log ] || echo $1 > first.log; grep -qx $1 first.log && exit 1; ${RUNS_BOTS}`,
    );
    const notices = [];
    const { results, wins, run } = await compare({ ...DUEL, notify: (text) => notices.push(text) });
    const seeds = games(results).map(({ seed }) => seed);
    expect([wins, run.refereeFailures, seeds[0]]).toEqual([4, 4, seeds[1]]);
    expect(seeds).not.toContain(Number(readFileSync("first.log", "utf8")));
    expect(notices[0]).toContain("not scored");
  });

  it("binds no ladder", async () => {
    const { write } = contest("echo gibberish");
    await expect(ladder(DUEL)).rejects.toThrow(/printed neither.*\| gibberish/s);
    write("play.sh", RUNS_BOTS);
    expect((await ladder(DUEL)).games).toBe(4);
  });

  it("is not one that says much, or leaves a child behind", async () => {
    const { read } = contest(
      "setsid sleep 60 & echo $! > pid.log; yes chatter of a referee | head -n 600000; echo 1 2",
    );
    const { players } = await playGame({ game: "referee.json", bots: ["a", "b"] });
    expect(players.map(({ rank }) => rank)).toEqual([2, 1]);
    expect(isRunning(read("pid.log"))).toBe(false);
  });

  it("ends with Ctrl-C, and leaves no folder", async () => {
    const command = ["sh", "play.sh", "{replayFolder}", "{bots}"];
    const { start, lines, waitForLines } = contest('sleep 60 & printf "$!\\n$1\\n" > it.log; wait', {
      command,
    });
    const { child, ended } = start("compare", "referee.json", "a", "b");
    await waitForLines("it.log", 2);
    child.kill("SIGINT");
    expect((await ended).status).toBe(130);
    const [pid, folder] = lines("it.log");
    await waitUntil(() => expect([isRunning(pid), existsSync(folder)]).toEqual([false, false]));
  });
});

describe("a saved run", () => {
  it("is of one referee: its command, its script and what that loads", async () => {
    const { write } = contest(". ./rules.sh");
    write("rules.sh", RUNS_BOTS);
    const first = await compare(DUEL);
    await ladder(DUEL);
    write("rules.sh", "echo 0 0");
    await expect(compare({ ...DUEL, results: first.results })).rejects.toThrow("rules.sh has changed");
    await expect(ladder(RUN)).rejects.toThrow("another version of the referee");
    expect(await compare(DUEL)).toMatchObject({ draws: 4, run: { resumed: 0 } });
    write("rules.sh", RUNS_BOTS);
    expect((await compare(DUEL)).run).toMatchObject({ resumed: 4, played: 0 });
    write("referee.json", declaration({ command: ["sh", "play.sh", "0", "{bots}"] }));
    await expect(compare({ ...DUEL, results: first.results })).rejects.toThrow("another referee");
  });

  it("follows a script's imports and data, and not what it writes", async () => {
    const script = `const file = (name) => require("path").join(__dirname, name), fs = require("fs");
      fs.appendFileSync(file("calls.txt"), "a game");
      console.log(require("./rules").score, String(fs.readFileSync(file("par.txt"))));`;
    const { write } = contest("", { command: [process.execPath, "play.cjs", "{bots}"] });
    const files = { "play.cjs": script, "rules.js": "exports.score = 1", "par.txt": "2" };
    for (const [name, text] of Object.entries(files)) write(name, text);
    const options = { ...DUEL, games: 2, results: "r.jsonl" };
    await compare(options);
    for (const name of ["rules.js", "par.txt"]) {
      write(name, `${files[name]}0`);
      await expect(compare(options)).rejects.toThrow(`${name} has changed`);
      write(name, files[name]);
    }
    write("calls.txt", "other games");
    expect((await compare(options)).run.resumed).toBe(2);
  });

  it("stops when the referee is edited", async () => {
    const { write } = contest();
    const onProgress = ({ done }) => done > 0 && write("play.sh", "echo 0 0");
    await expect(compare({ ...DUEL, games: 1000, onProgress })).rejects.toThrow(
      /the referee .* changed on disk/,
    );
  });

  it("knows bots that are given by name, and takes new ones for no change of referee", async () => {
    const { write } = contest('cat bots/*.txt > /dev/null; cat "$1" "$2"', {
      command: ["sh", "play.sh", "bots/{bots}.txt"],
    });
    for (const score of [1, 2]) write(`bots/v${score}.txt`, `${score}\n`);
    await ladder({ ...RUN, bots: ["v1", "v2"] });
    write("bots/v3.txt", "3\n");
    write("bots/v1.txt", "0\n");
    const { bots } = await ladder({ ...RUN, bots: ["v1", "v3"] });
    expect(bots.map(({ name }) => name).sort()).toEqual(["v1", "v1 (2)", "v2", "v3"]);
  });

  it("keeps the fingerprint of a command with a backslash", () => {
    contest().write("my bot.py", "");
    const command = "python3 my\\ bot.py";
    expect(fingerprintCommand(command)).toBe(hashOf(`${command}\n\n\n`));
  });
});

describe("a bot file", () => {
  const parameters = {
    up: { value: 20, min: 0, max: 100, integer: true },
    DOWN: { value: 80, min: 0, max: 100, integer: true },
  };

  it("is tuned by argument and by variable, and then plays with the values", async () => {
    // Without a shell, as CodinGame's referees start a bot.
    const { write } = contest("$2; $3");
    write("bot.sh", "echo $((100 + $1 - DOWN))");
    write("bot.json", botFile("sh bot.sh {up}", parameters));
    const options = { ...RUN, bot: "bot.json", games: 40, confirm: 12, window: 1, out: "tuned.json" };
    const report = await tune(options);
    expect(report.parameters.up).toBeGreaterThan(30);
    expect(report.parameters.DOWN).toBeLessThan(70);
    expect(report.confirmed).toBe(true);
    expect(await tune(options)).toMatchObject({ parameters: report.parameters, run: { played: 0 } });
    const { players } = await playGame({
      game: "referee.json",
      bots: ["bot.json+tuned.json", "bot.json+up=1"],
    });
    expect(players.map(({ score }) => score)).toEqual([
      100 + report.parameters.up - report.parameters.DOWN,
      21,
    ]);

    await ladder({ ...RUN, bots: ["bot.json+tuned.json", "bot.json"] });
    rmSync("tuned.json");
    expect((await ladder(RUN)).bots[0].headToHead[0]).toMatchObject({ opponent: "bot.json", wins: 8 });
  });

  it("learns by the margin against an opponent that it always beats, and only so", async () => {
    const { write } = contest();
    write("bot.json", botFile("echo $((210 + {up} - {DOWN}))", parameters));
    const options = { ...RUN, bot: "bot.json", against: ["echo 100"], games: 60, confirm: 4, nudge: 0.2 };
    expect((await tune(options)).parameters).toEqual({ up: 20, DOWN: 80 });
    const report = await tune({ ...options, margin: true });
    expect(report.parameters.up - report.parameters.DOWN).toBeGreaterThan(-57);
    expect(report).toMatchObject({ confirmation: { score: 0.5 }, confirmed: false });
  });

  it("is nudged by the share of its range that is asked for", async () => {
    const { write, games } = contest();
    write("bot.json", botFile("echo {level}", { level: { value: 50, min: 0, max: 100, integer: true } }));
    const scoresAt = async (nudge?: number) => {
      const { results } = await tune({ ...RUN, bot: "bot.json", games: 2, confirm: 0, nudge });
      expect(games(results)).toHaveLength(2);
      return [...new Set(readFileSync(results, "utf8").match(/(?<="score":)\d+/g))].sort();
    };
    expect([await scoresAt(), await scoresAt(0.25)]).toEqual([
      ["40", "60"],
      ["25", "75"],
    ]);
  });

  it("cannot be tuned by the margin if the referee gives only ranks", async () => {
    contest(`echo '{"ranks": [0, 1]}'`).write("bot.json", botFile("echo {up}", parameters));
    await expect(tune({ ...RUN, bot: "bot.json", margin: true })).rejects.toThrow("--margin needs scores");
  });

  it("is tuned for a bundled game", async () => {
    const { write, lines, path } = contest();
    write(
      "bot",
      'echo "$1 $DOWN" >> values.log; read a; read a; read a; read a; echo it; while read a; do echo; done',
    );
    chmodSync(path("bot"), 0o755);
    write("bot.json", botFile("cd . && ./bot {up}", parameters));
    const size = { width: 8, height: 8 };
    const { run } = await tune({
      ...RUN,
      game: "halite1",
      bot: "bot.json",
      games: 2,
      confirm: 0,
      size,
      maxTurns: 1,
    });
    expect(run.played).toBe(2);
    expect([...new Set(lines("values.log"))].sort().join()).toMatch(/^10 [79]0,30 [79]0$/);
  });

  it.each([
    ["bot {upp}", parameters, "", "{upp} is not one of its parameters"],
    ["bot", { up: { value: 2, min: 0, max: 1 } }, "", "up.value: must be a number from 0 to 1"],
    ["bot", { "a;b": parameters.up }, "", "only letters"],
    ["bot", parameters, "+up=101", "from 0 to 100"],
    ["bot", parameters, "+other=1", 'no parameter "other"'],
  ])("%s %j%s is refused", async (command, declared, settings, message) => {
    contest().write("bot.json", botFile(command, declared));
    await expect(tune({ ...RUN, bot: `bot.json${settings}` })).rejects.toThrow(message);
  });
});

describeNeeding("redis-server", hasRedis, "a referee through the queue", () => {
  it("gives the local results on a worker that has its files, and only there", async () => {
    const { url } = await startRedis();
    const script = `[ $(($1 % 4)) = 0 ] && exit 1; echo $(($1 % 3)); sh -c "$2"`;
    const worker = project();
    contest(script).write("bot.json", botFile("echo {n}", { n: { value: 1, min: 0, max: 2 } }));
    worker.write("play.sh", script);
    worker.start("worker", "--queue", url, "--workers", "1");
    const options = { game: "referee.json", bot: "bot.json", seed: 1, games: 8, confirm: 2 };
    const local = await tune({ ...options, workers: 1 });
    expect(local.run.refereeFailures).toBeGreaterThan(0);
    expect(conclusions(await tune({ ...options, queue: url, fresh: true }))).toEqual(conclusions(local));
    worker.write("play.sh", "echo 0 0");
    await expect(tune({ ...options, queue: url, fresh: true })).rejects.toThrow(
      "lacks the files of the referee",
    );
  });
});
