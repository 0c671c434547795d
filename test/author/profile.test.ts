import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { describe, expect, it, onTestFinished } from "vitest";
import { auctionFolder, gamblerPath, shellBot } from "../support/auction.js";
import { describeInBrowsers, HOSTILE } from "../viewer/support.js";
import { SHARED_KERNEL_CACHE } from "./support.js";

const SLEEP = "const sleep = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);";

let auctionReplay: Buffer | undefined;

function recordedAuction() {
  const auction = auctionFolder();
  const replay = join(auction.folder, "a.json");
  if (auctionReplay) writeFileSync(replay, auctionReplay);
  else auction.run(["play", "game.ts", gamblerPath, gamblerPath, "--seed", "3", "--replay", replay]);
  auctionReplay ??= readFileSync(replay);
  const profile = (bot: string, ...flags: string[]) =>
    auction.run(["profile", "game.ts", "a.json", bot, "--player", "0", ...flags]);
  return { ...auction, profile };
}

/** A folder with `game.json`, a few turns of a real game. */
function recordedGame(game: string, turns: number, ...flags: string[]) {
  const { folder, run } = auctionFolder(SHARED_KERNEL_CACHE);
  const bot = { halite2: "settler", halite1: "random", ants: "walker" }[game];
  run(["play", game, bot, bot, "--seed", "1", "--max-turns", `${turns}`, "--replay", "game.json", ...flags]);
  return { folder, run };
}

/** A function, on one line, that keeps the processor busy. */
const busy = (name: string) =>
  `function ${name}(ms) { const end = performance.now() + ms; while (performance.now() < end); }`;
const named = (functions, wanted: string) => functions.find(({ name }) => name === wanted);

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

describe("profile", () => {
  it("charges each span its own time, on each backend, and traces them nested", () => {
    const { folder, writeBot, profile } = recordedAuction();
    const preamble = `import { selectBackend } from "halyard"; ${SLEEP} let calls = 0;
      const twins = { wasm: () => ({ nap: () => sleep(2) }), ts: () => ({ nap: () => sleep(8) }) };`;
    const body = `console.log("noise"); turn.span("write", () => selectBackend(twins, turn).nap());
      if (++calls === 4) sleep(300);`;
    const bot = writeBot("a", body, preamble);
    const report = JSON.parse(profile(bot, "--json", "--no-sampling", "--trace", "t.json").stdout);
    const { traceEvents } = JSON.parse(readFileSync(join(folder, "t.json"), "utf8"));
    expect(report).toMatchObject({ bot: "a", limitMs: 1000, runs: [{ backend: "wasm" }, { backend: "ts" }] });

    for (const [index, run] of report.runs.entries()) {
      expect(run).toMatchObject({ turns: 6, worstTurn: 4, failure: null });
      expect(sum(run.byUnits.map((band) => band.turns))).toBe(6);
      expect(run.phases.map(({ kind, name, calls }) => `${kind} ${name} ${calls}`).sort()).toEqual([
        "kernel kernel:nap 6",
        ...["other", "parse", "read", "strategy", "write"].map((name) => `runtime ${name} 6`),
        "span write 6",
      ]);
      expect(run.phases.find(({ kind }) => kind === "kernel").totalMs).toBeGreaterThan(6 * [1.9, 7.9][index]);

      const events = traceEvents.filter(({ tid, ph }) => tid === index + 1 && ph === "X");
      const turns = events.filter(({ name }) => name.startsWith("turn "));
      expect(sum(run.phases.map((phase) => phase.totalMs))).toBeLessThan(
        sum(turns.map(({ dur }) => dur)) / 1000,
      );
      for (const { ts, dur } of events.filter(({ name }) => name !== "set-up")) {
        expect(turns.some((turn) => turn.ts <= ts && ts + dur <= turn.ts + turn.dur)).toBe(true);
      }
    }
  });

  it("keeps its phases straight after an interruption at the deadline", () => {
    const { writeBot, profile } = recordedAuction();
    const bot = writeBot("a", 'turn.span("spin", () => { if (++calls === 2) for (;;); });', "let calls = 0;");
    const { stdout, status } = profile(bot, "--backend", "ts");
    expect(status).toBe(0);
    expect(stdout).toMatch(/^spin +6 .*\n(.*\n)*write +6 /m);
    expect(stdout).toMatch(/^ts: function .*\n\(anonymous\) .* a\.ts:3$/m);
    expect(stdout).toContain("a (ts) was stopped at the deadline on 1 turn");
  });

  it("gives a command whole-turn times, and plays on after a late turn", () => {
    const { profile } = recordedAuction();
    const command = `n=0; ${shellBot("[ $n = 3 ] && sleep 1.1; n=$((n+1))")}`;
    const { runs } = JSON.parse(profile(command, "--json").stdout);
    expect(runs).toMatchObject([{ backend: null, turns: 6, worstTurn: 3, turnsOverLimit: 1, phases: [] }]);
  });

  it("names the author's line when the bot fails on import, and a disagreement under verify", () => {
    const { writeBot, profile } = recordedAuction();
    expect(profile(writeBot("a", "", 'throw new Error("early");'))).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/early\n.*a\.ts:2/),
    });
    const body = "selectBackend({ wasm: () => ({ f: () => 1 }), ts: () => ({ f: () => 2 }) }, turn).f()";
    const bot = writeBot("b", body, 'import { selectBackend } from "halyard";');
    expect(profile(bot, "--backend", "verify")).toMatchObject({
      status: 1,
      stderr: "halyard: b, turn 1: backends disagree at f(): wasm gave 1, ts gave 2\n",
    });
  });
});

describe("profile's samples", () => {
  it.each(["halite2", "ants"])("put a planted function first in %s, with its file and line", (game) => {
    const { folder, run } = recordedGame(game, 4);
    mkdirSync(join(folder, "my #1 lib%"));
    // The bundler has to rename one of the two functions.
    writeFileSync(join(folder, "my #1 lib%/slow.ts"), `interface Gone {}\r\n\r\nexport ${busy("planted")}`);
    writeFileSync(join(folder, "first.ts"), "export function planted() {}");
    writeFileSync(
      join(folder, "bot.ts"),
      `import { defineBot } from "halyard/${game}";
      import { planted } from "./first.js";
      import { planted as slow } from "./my #1 lib%/slow.js";
      function think() { planted(); slow(40); }
      export default defineBot({ name: "bot", play() { think(); } });`,
    );
    const { runs } = JSON.parse(
      run("profile game.json bot.ts --player 1 --backend wasm --json".split(" ")).stdout,
    );
    const [{ functions }] = runs;
    const home = realpathSync(folder);
    expect(functions[0]).toMatchObject({
      name: "planted",
      file: join(home, "my #1 lib%/slow.ts"),
      line: 3,
    });
    expect(functions[0].selfMs).toBeGreaterThan(4 * 30);
    expect(named(functions, "think")).toMatchObject({ file: join(home, "bot.ts"), line: 4 });
    expect(named(functions, "play").totalMs).toBeGreaterThanOrEqual(functions[0].selfMs);
    expect(named(functions, "(garbage collector)")).toMatchObject({ file: null, line: null });
    expect(functions.map(({ selfMs }) => selfMs)).toEqual(
      functions.map(({ selfMs }) => selfMs).sort((a, b) => b - a),
    );
  });

  it("name a kernel's functions as its source does, on both backends, the kit's too", () => {
    const { folder, run } = recordedGame("halite1", 3, "--size", "50x50");
    mkdirSync(join(folder, "assembly"));
    writeFileSync(
      join(folder, "assembly/mill.ts"),
      `export function idle(): i32 { return 1; }
      export function grind(rounds: i32): f64 {
        let sum: f64 = 0;
        for (let round = 0; round < rounds; round++) sum = Math.sqrt(sum + f64(round));
        return sum;
      }`,
    );
    writeFileSync(
      join(folder, "bot.ts"),
      `import { selectBackend } from "halyard";
      import { defineBot } from "halyard/halite1";
      import { kernels } from "./assembly/mill.ts?wasm";
      export default defineBot({ name: "bot", play(turn) {
        selectBackend(kernels, turn).grind(8e6);
        for (let round = 0; round < 500; round++) turn.frontier();
      } });`,
    );
    const { runs } = JSON.parse(run("profile game.json bot.ts --player 1 --json".split(" ")).stdout);
    expect(runs).toHaveLength(2);
    for (const { functions } of runs) {
      expect(named(functions, "grind")).toMatchObject({
        file: join(realpathSync(folder), "assembly/mill.ts"),
        line: 2,
      });
      expect(named(functions, "grind").selfMs).toBeGreaterThan(20);
      const assembly = fileURLToPath(new URL("../../assembly/", import.meta.url));
      const kits = functions.filter(({ file }) => file?.startsWith(assembly));
      expect(kits).not.toEqual([]);
      for (const { name, file, line } of kits) {
        expect(readFileSync(file, "utf8").split("\n")[line - 1]).toContain(name.split(".").at(-1));
      }
    }
  });

  it("show a spike alone, count recursion once, charge garbage, and agree with the CPU profile", () => {
    const { folder, writeBot, profile } = recordedAuction();
    const preamble = `${busy("steady")} ${busy("spike")} let calls = 0; const kept = [];
      function dive(depth) { if (depth > 0) dive(depth - 1); else steady(60); }`;
    const body = `dive(5); if (++calls === 4) spike(250);
      if (calls === 4) for (let index = 0; index < 3e4; index++) kept.push(Array(100));`;
    const flags = ["--backend", "ts", "--json", "--slowest", "2", "--cpuprofile", "a.cpuprofile"];
    const [run] = JSON.parse(profile(writeBot("a", body, preamble), ...flags).stdout).runs;
    const first = (functions) => functions.find(({ name }) => ["steady", "spike"].includes(name)).name;
    expect(first(run.functions)).toBe("steady");
    expect(run.slowestTurns).toHaveLength(2);
    expect(run.slowestTurns[0]).toMatchObject({ turn: 4, durationMs: run.turnsMs[3] });
    expect(first(run.slowestTurns[0].functions)).toBe("spike");
    expect(named(run.slowestTurns[1].functions, "spike")).toBeUndefined();
    expect(named(run.functions, "dive").totalMs).toBeLessThan(named(run.functions, "play").totalMs);
    expect(named(run.functions, "(garbage collector)").selfMs).toBeGreaterThan(0);

    const { nodes, samples, timeDeltas, endTime } = JSON.parse(
      readFileSync(join(folder, "a.cpuprofile"), "utf8"),
    );
    const spike = nodes.find(({ callFrame }) => callFrame.functionName === "spike");
    expect(spike.callFrame).toMatchObject({ url: expect.stringMatching(/^file:.*\/a\.ts$/), lineNumber: 1 });
    expect(nodes.flatMap(({ children }) => children).sort()).toEqual(
      nodes
        .slice(1)
        .map(({ id }) => id)
        .sort(),
    );
    const lengths = [...timeDeltas.slice(1), endTime - sum(timeDeltas)];
    const spikeMs = sum(lengths.filter((_length, index) => samples[index] === spike.id)) / 1000;
    expect(spikeMs).toBeCloseTo(named(run.functions, "spike").selfMs, 1);
  });

  it("charge a hot function that V8 would inline to itself, not to its caller", () => {
    const { writeBot, profile } = recordedAuction();
    const preamble = `let sink = 0;
      function hash(x) { for (let round = 0; round < 200; round++) x = Math.imul(x, 31) ^ round; return x; }
      function hashAll() { for (let key = 0; key < 500; key++) sink ^= hash(key); }`;
    const bot = writeBot("a", "for (let pass = 0; pass < 300; pass++) hashAll();", preamble);
    const [{ functions }] = JSON.parse(profile(bot, "--backend", "ts", "--json").stdout).runs;
    expect(functions[0].name).toBe("hash");
    expect(functions[0].selfMs).toBeGreaterThan(0.8 * named(functions, "play").totalMs);
  });

  it("come from a second run, which stops short of a turn that failed", () => {
    const { folder, writeBot, profile } = recordedAuction();
    const preamble = `import { appendFileSync } from "node:fs"; ${busy("work")} let calls = 0;`;
    const body =
      'appendFileSync("calls", process.pid + "\\n"); work(20); if (++calls === 3) process.exit(3);';
    const { status, stdout } = profile(writeBot("a", body, preamble), "--backend", "ts", "--json");
    expect(status).toBe(1);
    const [run] = JSON.parse(stdout).runs;
    expect(run).toMatchObject({ turns: 3, sampledTurns: 2, failure: { turn: 3 } });
    expect(run.functions[0].name).toBe("work");
    expect(new Set(readFileSync(join(folder, "calls"), "utf8").trim().split("\n")).size).toBe(2);
  });

  it("show what got slower since a revision, wherever its lines have moved", () => {
    const { folder, run } = recordedGame("halite1", 4);
    const write = (head: string, changedMs: number) =>
      writeFileSync(
        join(folder, "bot.ts"),
        `${head}import { defineBot } from "halyard/halite1"; ${busy("same")} ${busy("changed")}
        export default defineBot({ name: "bot", play() { same(80); changed(${changedMs}); } });`,
      );
    write("", 20);
    const git = "git init -q && git add bot.ts && git -c user.name=a -c user.email=a@a commit -qm a";
    execFileSync("sh", ["-c", git], { cwd: folder });
    write("\n\n", 70);
    const command = "profile game.json bot.ts bot.ts@HEAD --player 1 --backend ts --json";
    const { baseline } = JSON.parse(run(command.split(" ")).stdout);
    const file = join(realpathSync(folder), "bot.ts");
    expect(named(baseline.runs[0].functions, "changed")).toMatchObject({ file, line: 1 });
    const [slowed] = baseline.changes[0].functions;
    expect(slowed).toMatchObject({
      name: "changed",
      file,
      line: 3,
      changeMs: slowed.botMs - slowed.baselineMs,
    });
    expect(slowed.baselineMs).toBeGreaterThan(5);
  });

  it("are refused for a command's CPU profile, before any work", () => {
    const { folder, profile } = recordedAuction();
    expect(profile("touch ran; cat", "--cpuprofile", "a.cpuprofile")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("a command cannot be sampled"),
    });
    expect(existsSync(join(folder, "ran"))).toBe(false);
  });
});

it("profile --budget fails for a turn of the bot that is over it, and not for the baseline's", () => {
  const { writeBot, profile } = recordedAuction();
  const slow = writeBot("slow", "if (++calls === 5) sleep(450);", `${SLEEP} let calls = 0;`);
  const flags = ["--backend", "ts", "--no-sampling", "--budget"];
  expect(profile(slow, ...flags, "400")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("slow (ts) went over the budget of 400 ms on 1 of 6 turns: 5"),
  });
  expect(profile(writeBot("quick", ""), slow, ...flags, "400").status).toBe(0);
  expect(profile(slow, ...flags, "soon").status).toBe(2);
});

let pageText: string | undefined;

describeInBrowsers("profile's page", (_name, browser) => {
  it("draws the turns that are chosen, keeps names as text, and asks for nothing", async () => {
    const { folder, writeBot, profile } = recordedAuction();
    const name = JSON.stringify(HOSTILE);
    const preamble = `${busy("steady")} let calls = 0;
      const tricks = { ${name}() { const end = Date.now() + 200; while (Date.now() < end); } };`;
    const bot = writeBot("a", `steady(20); if (++calls === 4) tricks[${name}]();`, preamble);
    const path = join(folder, "a.html");
    if (pageText) writeFileSync(path, pageText);
    else profile(bot, writeBot("b", ""), "--backend", "ts", "--html", path);
    pageText ??= readFileSync(path, "utf8");
    expect(pageText).toMatch(/d3-flame-graph \(Apache-2.0\).*uplot \(MIT\)/s);

    const page = await browser().newPage({ offline: true });
    onTestFinished(() => page.close());
    const events: string[] = [];
    page.on("request", (request) => events.push(request.url()));
    page.on("pageerror", (error) => events.push(error.message));
    page.on("console", (message) => events.push(message.text()));
    await page.goto(pathToFileURL(path).href);
    const hostileFrame = page.locator("#flame .d3-flame-graph-label", { hasText: HOSTILE });
    await hostileFrame.waitFor();
    expect(await page.innerText("#function-rows td")).toBe(HOSTILE);
    expect(await page.innerText("#change-rows")).toContain("steady");

    const { width, height } = await page.locator(".u-over").boundingBox();
    await page.click(".u-over", { position: { x: (width * 1.5) / 6, y: height / 2 } });
    await page.waitForSelector("#chosen:has-text('Turn 2:')");
    expect(await hostileFrame.count()).toBe(0);
    await page.click("#choices button:has-text('Turn 4')");
    await hostileFrame.waitFor();
    await page.fill("#search", "STEADY");
    expect(await page.locator("#function-rows tr").count()).toBe(1);
    expect(await page.locator("img").count()).toBe(0);
    expect(events.filter((event) => event !== pathToFileURL(path).href && event !== "data:,")).toEqual([]);
  });
});
