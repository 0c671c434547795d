import { chmodSync } from "node:fs";
import { embedWasmModules } from "./embed-wasm.js";

await embedWasmModules();
chmodSync("dist/src/cli/main.js", 0o755);
