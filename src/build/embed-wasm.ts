import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compileAssembly } from "../backend/compile-assembly.js";

/** Compiles each `assembly/<game>/index.ts` whose sources changed into the module `#wasm/<game>`. */
export async function embedWasmModules(): Promise<void> {
  mkdirSync("dist/wasm", { recursive: true });
  for (const game of readdirSync("assembly")) {
    const entry = join("assembly", game, "index.ts");
    if (!existsSync(entry)) continue;
    const output = join("dist/wasm", `${game}.js`);
    const stamp = `// sources ${hashSources([join("assembly", game), "assembly/shared"])}\n`;
    if (existsSync(output) && readFileSync(output, "utf8").startsWith(stamp)) continue;
    const base64 = Buffer.from(await compileAssembly(entry)).toString("base64");
    writeFileSync(output, `${stamp}export default "${base64}";\n`);
  }
}

function hashSources(folders: readonly string[]): string {
  const hash = createHash("sha256").update(readFileSync("asconfig.json"));
  hash.update(readFileSync("package-lock.json"));
  for (const folder of folders.filter(existsSync)) {
    for (const file of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
      if (file.endsWith(".ts")) hash.update(file).update(readFileSync(join(folder, file)));
    }
  }
  return hash.digest("hex");
}
