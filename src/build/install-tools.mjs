// Plain JavaScript, because it runs before the compiler is there: `npm pack` and `npm install --global .`
// prepare a clone without installing its dependencies.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

const { npm_config_global, npm_config_location, npm_execpath, _PACOTE_NO_PREPARE_ } = process.env;
const isGlobal = npm_config_global === "true" || npm_config_location === "global";
const isFromGitUrl = _PACOTE_NO_PREPARE_ !== undefined;

if (isGlobal && isFromGitUrl) {
  // The npm that prepares the clone inherits --global, and links the clone in place of the package being installed.
  console.error(
    'npm cannot install a git URL globally if it needs a build. Run: npm install --global "./$(npm pack --silent URL)"',
  );
  process.exitCode = 1;
} else if (!existsSync("node_modules/typescript")) {
  const here = ["--global=false", "--location=project", "--prefix=.", "--dry-run=false"];
  const args = [npm_execpath, "ci", ...here, "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
  // Its report goes to stderr, since `npm pack` prints the name of the tarball on stdout.
  process.exitCode = spawnSync(process.execPath, args, { stdio: ["ignore", 2, 2] }).status ?? 1;
}
