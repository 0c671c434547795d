import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { cliPath, scratchFolder } from "../support/cli.js";
import { checkout, SHARED_KERNEL_CACHE, shellWithHalyard } from "./support.js";

const client = fileURLToPath(new URL("debugger-client.mjs", import.meta.url));
const PLAY = "halyard play halite1 bot.ts random --size 8x8 --seed 1 --no-time-limits";

const KERNEL = `export function pick(values: Int32Array, turn: i32): i32 {
  const half = turn / 2;
  if (turn === 3) console.log(\`half is \${half}\`);
  return values[half];
}`;

function project(kernel: string) {
  const folder = scratchFolder();
  writeFileSync(join(folder, "pick.ts"), kernel);
  writeFileSync(
    join(folder, "bot.ts"),
    `import { selectBackend } from "halyard";
    import { defineBot } from "halyard/halite1";
    import { kernels } from "./pick.ts?wasm";
    export default defineBot({ name: "mine", play: (turn) => void selectBackend(kernels, turn).pick([1, 2, 3], turn.number) });`,
  );
  const shell = shellWithHalyard(SHARED_KERNEL_CACHE);
  return { folder, run: (script: string) => shell(script, folder) };
}

it("a kernel logs to the bot's log, and verify stops at a fault with its file and line", () => {
  const { run } = project(KERNEL);
  expect(run(`${PLAY} --replay game.hlt >/dev/null; cat *.log`)).toContain("half is 1");
  expect(run(`${PLAY} --backend verify 2>&1 || echo status $?`)).toMatch(
    /turn 6: pick\.ts:4: index 3 is outside an array of 3.*status 1/s,
  );
});

it("on ts a debugger stops in the kernel's source, and sees its variables", () => {
  const { folder, run } = project(KERNEL);
  run(`${PLAY} --replay game.hlt`);
  const rerun = "rerun game.hlt bot.ts --player 1 --turn 5 --backend ts --json".split(" ");
  const args = ["--experimental-websocket", client, pathToFileURL(join(folder, "pick.ts")).href, "4", "half"];
  const session = spawnSync(process.execPath, [...args, cliPath, ...rerun], {
    cwd: folder,
    env: { ...process.env, ...SHARED_KERNEL_CACHE },
    encoding: "utf8",
    timeout: 60_000,
  });
  expect(JSON.parse(session.stdout).seen, session.stderr).toEqual([2]);
});

it("what only WebAssembly can run is refused before any game", () => {
  const { run } = project(KERNEL.replace("values[half]", "load<i32>(half)"));
  for (const command of [PLAY, "halyard types pick.ts"]) {
    expect(run(`${command} 2>&1 || echo status $?`)).toMatch(
      /pick\.ts:4: load works on addresses.*status 2/s,
    );
  }
});

it("a project of the first release, with pointers and a twin, plays under verify and packs", () => {
  const folder = scratchFolder();
  cpSync(join(checkout, "test/released/0.1.0/own-kernel"), folder, { recursive: true });
  const script = `${PLAY} --backend verify; halyard pack halite1 bot.ts --out packed.js`;
  const printed = shellWithHalyard(SHARED_KERNEL_CACHE)(script, folder);
  expect(printed).toMatch(/MyBot.*Wrote packed\.js/s);
  expect(printed).not.toContain("threw");
});

it("the template's types are those of its kernel", () => {
  const [folder, template] = [scratchFolder(), join(checkout, "src/scaffold/template/kernel")];
  cpSync(join(template, "assembly"), join(folder, "assembly"), { recursive: true });
  expect(
    shellWithHalyard(SHARED_KERNEL_CACHE)("halyard types assembly/crowding.ts >&2; cat wasm.d.ts", folder),
  ).toBe(readFileSync(join(template, "wasm.d.ts"), "utf8"));
});
