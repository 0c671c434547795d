import { chmodSync } from "node:fs";
import { bundleViewerPages } from "./bundle-viewer.js";
import { embedWasmModules } from "./embed-wasm.js";

await embedWasmModules();
await bundleViewerPages();
chmodSync("dist/src/cli/main.js", 0o755);
