// `node --import halyard/register file.ts` runs an author's TypeScript, kernels included, with no build step.
import { register } from "node:module";

process.setSourceMapsEnabled(true);
register("./load-hook.js", import.meta.url);
