import { setTimeout } from "node:timers/promises";
import { expect, it } from "vitest";
import { growerSource, isRunning, project, TINY, waitUntil } from "./support.js";

const versus = (bot: string, rival = "random") => [
  "compare",
  "halite1",
  bot,
  rival,
  ...TINY,
  "--games",
  "2",
  "--seed",
  "1",
  "--losses",
  "0",
];
const SHORT_TURNS = ["--turn-time", "400"];

it.each([
  ["floods its output", "cat /dev/zero", "flooded"],
  ["exits early", "echo sorry >&2; exit 3", "exited with status 3\nsorry"],
  ["never reads", "echo deaf; exec sleep 60", "no reply within"],
])("a command that %s loses, and the run goes on", (_what, command, reason) => {
  const report = project().json(...versus(command), ...SHORT_TURNS, "--workers", "2");
  expect(report).toMatchObject({ games: 2, score: 0 });
  expect(report.bots[0].ejections).toMatchObject({
    games: 2,
    first: { text: expect.stringContaining(reason) },
  });
});

it.each([
  ["exits in a promise", "Promise.resolve().then(() => process.exit(4))", "exited with status 4"],
  ["kills its process", "process.kill(process.pid, 'SIGKILL')", "SIGKILL"],
  ["fills the heap", "for (;;) hoard.push(new Array(2 ** 25))", "ran out of memory"],
  ["hoards buffers", "hoard.push(new Uint8Array(2 ** 28))", "ran out of memory"],
])("a module that %s loses, and the run goes on", (_what, body, reason) => {
  const { json, write } = project();
  write("bad.ts", growerSource(body, "const hoard = [];"));
  // On a busy machine the deadline could stop a bot before its memory does.
  const limits = body.includes("hoard") ? ["--no-time-limits"] : [];
  const report = json(...versus("bad.ts"), ...limits, "--workers", "2");
  expect(report).toMatchObject({ games: 2, score: 0 });
  expect(report.bots[0].ejections.first.text).toContain(reason);
  expect(report.bots.map((bot) => bot.ejections.games)).toEqual([2, 0]);
});

// The two share their games, since it takes seconds to notice that a process stands still.
it("stops a slow turn at the deadline, as play does, and a module that loops for ever loses", () => {
  const { json, write } = project();
  write("stuck.ts", growerSource("for (;;);"));
  write("slow.ts", growerSource("if (turns++ === 1) for (;;);", "let turns = 0;"));
  const report = json(...versus("stuck.ts", "slow.ts"), ...SHORT_TURNS, "--workers", "2");
  expect(report).toMatchObject({ games: 2, score: 0 });
  const [stuck, slow] = report.bots;
  expect(stuck.ejections).toMatchObject({ games: 2, first: { text: expect.stringContaining("hangs") } });
  expect([slow.ejections.games, slow.warnings.games]).toEqual([0, 2]);
  expect(slow.warnings.first.text).toContain("stopped at the deadline");
});

it("plays the same games whatever a module prints, throws or leaves running", () => {
  const { run, json, write, games } = project();
  const noise = `setInterval(() => { console.log("tick"); throw new Error("tock"); }, 1);
    Promise.reject(new Error("late"));`;
  write(
    "noisy.ts",
    growerSource('console.log("hi"); writeSync(1, "raw")', `import { writeSync } from "node:fs"; ${noise}`),
  );
  const noisy = run(...versus("noisy.ts"), "--workers", "2", "--results", "noisy.jsonl", "--json");
  expect(noisy.stderr).toMatch(/^[^\n]*starts a timer or a promise, so it gets a fresh process[^\n]*\n$/);
  json(...versus("grower.ts"), "--results", "quiet.jsonl");
  expect(games("noisy.jsonl")).toEqual(games("quiet.jsonl"));
});

it("charges a bot for its own waiting, but not for time in which it was held", async () => {
  const { start, read, write, waitForLines } = project();
  // It is stopped in its first turn, for twice the limit.
  const held = `read a; read b; read c; read d; echo held; read m
    [ -f pid ] || { echo $$ > pid; kill -STOP $$; }
    echo; while read m; do echo; done`;
  write("held.sh", held);
  write("slow.sh", "read a; read b; read c; read d; echo slow; read m; sleep 30");
  const { ended } = start(
    "compare",
    "halite1",
    "sh held.sh",
    "sh slow.sh",
    ...TINY,
    "--games",
    "2",
    "--losses",
    "0",
    ...SHORT_TURNS,
    "--json",
  );
  await waitForLines("pid", 1);
  await setTimeout(800);
  process.kill(Number(read("pid")), "SIGCONT");
  const { bots } = JSON.parse((await ended).stdout);
  expect(bots.map((bot) => bot.ejections.games)).toEqual([0, 2]);
});

it.each(["SIGINT", "SIGKILL"] as const)("leaves no process behind after %s", async (signal) => {
  const { start, read, write, waitForLines } = project();
  const spin = 'appendFileSync("pids", process.pid + "\\n"); for (;;);';
  write("spin.ts", growerSource(spin, 'import { appendFileSync } from "node:fs";'));
  const command = 'sleep 60 & printf "$$\\n$!\\n" >> pids; echo name; echo; wait';
  const { child } = start(
    "compare",
    "halite1",
    "spin.ts",
    command,
    "--no-time-limits",
    "--workers",
    "1",
    "--seed",
    "1",
  );
  await waitForLines("pids", 3);
  const pids = read("pids").trim().split("\n");
  expect(pids.filter(isRunning)).toEqual(pids);
  child.kill(signal);
  await waitUntil(() => expect(pids.filter(isRunning)).toEqual([]));
});
