import { setTimeout } from "node:timers/promises";
import { expect, it } from "vitest";
import { growerSource, isRunning, project, TINY, waitUntil } from "./support.js";

const versusRandom = (bot: string) => [
  "compare",
  "halite1",
  bot,
  "random",
  ...TINY,
  "--games",
  "2",
  "--seed",
  "1",
  "--workers",
  "2",
];

it.each([
  ["floods its output", "cat /dev/zero", "flooded"],
  ["exits early", "echo sorry >&2; exit 3", "exited with status 3\nsorry"],
  ["never reads", "echo deaf; exec sleep 60", "no reply within"],
])("a command that %s loses, and the run goes on", (_what, command, reason) => {
  const report = project().json(...versusRandom(command));
  expect(report).toMatchObject({ games: 2, score: 0 });
  expect(report.bots[0].ejections).toMatchObject({
    games: 2,
    first: { text: expect.stringContaining(reason) },
  });
});

it.each([
  ["loops for ever", "for (;;);", "hangs"],
  ["exits in a promise", "Promise.resolve().then(() => process.exit(4))", "exited with status 4"],
  ["kills its process", "process.kill(process.pid, 'SIGKILL')", "SIGKILL"],
  ["fills the heap", "for (;;) hoard.push(new Array(2 ** 24).fill(0.5))", "ran out of memory"],
  ["hoards buffers", "hoard.push(new Uint8Array(2 ** 28))", "ran out of memory"],
])("a module that %s loses, and the run goes on", (_what, body, reason) => {
  const { json, write } = project();
  write("bad.ts", growerSource(body, "const hoard = [];"));
  // On a busy machine the deadline could stop a bot before its memory does.
  const report = json(...versusRandom("bad.ts"), ...(body.includes("hoard") ? ["--no-time-limits"] : []));
  expect(report).toMatchObject({ games: 2, score: 0 });
  expect(report.bots[0].ejections.first.text).toContain(reason);
  expect(report.bots.map((bot) => bot.ejections.games)).toEqual([2, 0]);
});

it("stops a slow turn at the deadline, as play does", () => {
  const { json, write } = project();
  write("slow.ts", growerSource("if (turns++ === 2) for (;;);", "let turns = 0;"));
  const [{ ejections, warnings }] = json(...versusRandom("slow.ts"), "--losses", "0").bots;
  expect([ejections.games, warnings.games]).toEqual([0, 2]);
  expect(warnings.first.text).toContain("stopped at the deadline");
});

it("plays the same games whatever a module prints, throws or leaves running", () => {
  const { run, json, write, games } = project();
  const noise = `setInterval(() => { console.log("tick"); throw new Error("tock"); }, 1);
    Promise.reject(new Error("late"));`;
  write(
    "noisy.ts",
    growerSource('console.log("hi"); writeSync(1, "raw")', `import { writeSync } from "node:fs"; ${noise}`),
  );
  const noisy = run(...versusRandom("noisy.ts"), "--results", "noisy.jsonl", "--json");
  expect(noisy.stderr).toMatch(/^[^\n]*starts a timer or a promise, so it gets a fresh process[^\n]*\n$/);
  json(...versusRandom("grower.ts"), "--results", "quiet.jsonl");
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
    "--json",
  );
  await waitForLines("pid", 1);
  await setTimeout(2000);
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
