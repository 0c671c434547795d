import { mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { halyard, scratchFolder } from "../support/cli.js";
import { mapText } from "./referee-support.js";

const BOT = `while read key row col owner; do case $key in
  ready) [ "$1" = noisy ] && echo "$(pwd -P) $2" >&2; echo go;;
  a) [ "$1" = noisy ] && [ "$owner" = 0 ] && echo "O $row $col N" && echo dance;;
  end) echo Traceback >&2; sleep 0.1; echo done > ended; exit;;
  go) case $1 in crash) exit 1;; quit) (while kill -0 $$; do :; done 2>&-; echo go) & exit;; slow) sleep 5;; esac; echo go;;
esac; done`;
const QUIET = "sh bots/bot.sh";
const NOISY = "sh 'my bots/other.sh' noisy $HOME";

function engine(flags: string, bots = [QUIET, QUIET]) {
  const cwd = realpathSync(scratchFolder());
  for (const folder of ["bots", "my bots"]) mkdirSync(join(cwd, folder));
  for (const file of ["bots/bot.sh", "my bots/other.sh"]) writeFileSync(join(cwd, file), BOT);
  writeFileSync(
    join(cwd, "2.map"),
    mapText(["%.....%.....", "0.....1.....", "............", "............"]),
  );
  writeFileSync(
    join(cwd, "3.map"),
    mapText(["0.....1.....2.....", "..................", ".................."], 3),
  );
  writeFileSync(join(cwd, "odd.map"), mapText(["0.%%..1.b.*.", "..a.......%."]));
  const result = halyard(["engine", "ants", "--nolaunch", ...flags.split(" "), ...bots], { cwd });
  const read = (file: string) => readFileSync(join(cwd, file), "utf8");
  return { ...result, cwd, read, replay: (id = 0) => JSON.parse(read(`logs/${id}.replay`)) };
}

it("writes the official logs, from the bot's own folder and with no shell expansion", () => {
  const flags =
    "-m 2.map -t1 --food none --player_seed -9223372036854775807 -l logs -RSIOEev --capture_errors";
  const { status, stdout, stderr, cwd, read, replay } = engine(flags, [NOISY, QUIET]);
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^running for 1 turns\n +ant_count .*\nturn {4}0 stats: .*\nturn {4}1 stats: .*\nscore 1 1\n/,
  );
  expect(read("logs/0.bot0.input")).toMatch(
    /turntime 1000\n.*player_seed -9223372036854775807\n.*\nend\n.*go\n$/s,
  );
  expect(read("logs/0.bot0.output")).toBe("# turn 1\no 1 0 n # move blocked\ndance # unknown action\n");
  expect(stderr).toBe(`${cwd}/my bots $HOME
turn    1 bot 0 ignored actions:\no 1 0 n # move blocked
turn    1 bot 0 invalid actions:\ndance # unknown action\n`);
  expect(read("logs/0.bot0.error")).toBe(stderr);
  expect(read("logs/0.stream")).toContain(
    "m A.....B.....\nm ............\nm ............\nturn 1\nscore 1 1\nh 1 0 0\n",
  );
  expect(replay()).toMatchObject({ playernames: ["other.sh", "bot.sh"], errors: [stderr, ""] });
  expect(halyard(["verify", "logs/0.replay"], { cwd }).status).toBe(0);
});

it("numbers rounds and raises the seed, and takes ranges and shortened flags", () => {
  const { stdout, cwd, replay } = engine(
    "--map 2.map -t 1 -r 2 -g 5 --engine=7 --food_rate 9 9 --serial -l logs",
  );
  expect(stdout).toBe("# playgame round 0, game id 5\n# playgame round 1, game id 6\n");
  expect(readdirSync(join(cwd, "logs"))).toEqual(["5.replay", "6.replay"]);
  expect(replay(6)).toMatchObject({ game_id: 6, replaydata: { engine_seed: 8, food_rate: 9 } });
});

it("fills seats, moves the first bot, and ejects it under --strict", () => {
  const { stdout } = engine("-m 3.map -t 2 --fill -p 2 --strict -ov", [NOISY, QUIET]);
  expect(stdout).toContain("# turn    1 bot 2 eliminated\n");
  expect(JSON.parse(stdout.replace(/^#.*\n/gm, "")).status).toEqual(["survived", "survived", "invalid"]);
});

it("plays on past a crash and a timeout, and waits for the survivor to read the end", () => {
  const bots = [QUIET, `${QUIET} crash`, `${QUIET} slow`];
  const { stdout, stderr, read } = engine("-m 3.map -ve --end_wait 20", bots);
  expect(stdout).toContain(
    "score 5 0 0\nstatus survived crashed timeout\nplayerturns 1 1 1\nwaiting 20.0 seconds",
  );
  expect(stderr).toBe("turn    1 bot 1 crashed\nturn    1 bot 2 timed out\n");
  expect(read("bots/ended")).toBe("done\n");
});

it("ejects a bot in the turn of its last go, if it has exited by then", () => {
  const { stdout } = engine("-m 2.map -t 5 -v", [QUIET, `${QUIET} quit`]);
  expect(stdout).toContain("status survived crashed\nplayerturns 1 1\n");
});

it("ends a game in the set-up under --cutoff_turn 0", () => {
  const { replay } = engine("-m 2.map --cutoff_turn 0 -l logs");
  expect(replay()).toMatchObject({ game_length: 0, replaydata: { cutoff: "ants not razing hills" } });
});

it("stops logging a bot that floods stderr, and plays on", () => {
  const flood = `sh -c 'head -c 80000000 /dev/zero >&2; exec sh bots/bot.sh'`;
  const { read, replay } = engine("-m 2.map -t 1 --loadtime 60000 -E -l logs", [flood, QUIET]);
  const log = read("logs/0.bot0.error");
  expect([Math.floor(log.length / 2 ** 20), log.slice(-18)]).toEqual([64, "[the log is full]\n"]);
  expect(replay().status).toEqual(["survived", "survived"]);
});

it("keeps a scenario's pieces", () => {
  const { ants, food } = engine("-m odd.map -t 1 --scenario --food none -l logs").replay().replaydata;
  expect([...ants, ...food].map(([row, col]) => `${row} ${col}`)).toEqual(["0 8", "1 2", "0 10"]);
});

it("records an error in place of a game on a map that is not symmetric", () => {
  const { status, stderr, cwd, replay } = engine("-m odd.map -l logs");
  expect([status, replay().error]).toEqual([0, stderr.trim()]);
  expect(halyard(["verify", "logs/0.replay"], { cwd }).stderr).toContain("the engine failed");
});

it.each([
  ["-v", 255, "--map_file: a map is needed"],
  ["-m none.map", 255, "none.map does not exist"],
  ["-m bots/bot.sh", 255, 'there is no "rows" line'],
  ["-m 2.map -l 2.map/logs", 255, "2.map/logs"],
  ["-m 3.map", 0, "Incorrect number of bots for map.  Need 3, got 2\nBot Cmd: sh bots/bot.sh\n"],
  ["-m 2.map --attack damage", 2, "'damage' is invalid"],
  ["-m 2.map --food sections", 2, "'sections' is invalid"],
  ["-m 2.map --secure_jail", 2, "--secure_jail"],
  ["-m 2.map -t many", 2, "whole number"],
  ["-m 2.map --cutoff_percent NaN", 2, "must be a number"],
  ["-m 2.map --food_turn 5 3", 2, "the smaller first"],
])("%s exits with %i and says why", (flags, status, message) => {
  expect(engine(flags)).toMatchObject({ status, stderr: expect.stringContaining(message) });
});
