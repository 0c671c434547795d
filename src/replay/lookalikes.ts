/** Files that people take for replays: how each looks as Latin-1 text, what it is, and what to do. */
type Lookalike = readonly [looks: RegExp, advice: string];

const UNPACK = "unpack it, and give the replays inside";
const FIND_REPLAY = "give the .replay file of the same game, which playgame.py writes with --log_replay";
const UNWRAP =
  'python3 -c "import ast,sys; sys.stdout.buffer.write(ast.literal_eval(input()))" < FILE > game.hlt';

/** These can be told from their first bytes, and so even when they are too large to read. */
const ARCHIVES: readonly Lookalike[] = [
  [/^PK(\cC\cD|\cE\cF|\cG\cH)/, `is a zip archive; ${UNPACK}`],
  [/^.{257}ustar(\0| {2}\0)/s, `is a tar archive; ${UNPACK}`],
  [/^7z\xbc\xaf/, `is a 7z archive; ${UNPACK}`],
  [/^Rar!\cZ/, `is a RAR archive; ${UNPACK}`],
  [/^\xfd7zXZ/, "is an archive or a file compressed with xz; unpack it first"],
  [/^BZh\d1AY&SY/, "is an archive or a file compressed with bzip2; unpack it first"],
  [/^\cD"M\cX/, "is an archive or a file compressed with LZ4; unpack it first"],
];

/** The first that fits is the answer. */
const OTHERS: readonly Lookalike[] = [
  [/^(\xff\xfe|\xfe\xff|\{\0|\0\{)/, "is UTF-16 text, as PowerShell's > writes; save it as UTF-8"],
  [/^b['"]/, `is wrapped as Python bytes (b'...'); remove the wrapper with ${UNWRAP}`],
  [/^\{'/, "is a printed Python dict, not JSON; save it with json.dump"],
  [/^"\{\\/, "is JSON that was encoded twice; save the content of its one string"],
  [/^version https:\/\/git-lfs/, 'is a Git LFS pointer; fetch the replay with "git lfs pull"'],
  [/^\0\cE\cV\cG/, 'is the metadata that macOS keeps for a file; give the file without "._" in its name'],
  [
    /^<.*<title>Halyard<\/title>/s,
    "is Halyard's visualiser page; open it in a browser, or give the replay beside it",
  ],
  [
    /^<.*loadReplayData/s,
    "is an Ants visualiser page; open it in a browser, or give the .replay file beside it",
  ],
  [
    /^<.*(visuali[sz]er|textToGame)/is,
    "is a visualiser page; open it in a browser, or give the replay (.hlt or .replay) that it shows",
  ],
  [/^<[!?a-z]/i, "is a web page (HTML or XML); download the replay itself, as a raw file"],
  [/^turn 0\s.{0,2000}\nm [^\s\d]/s, `is an Ants stream (--log_stream); ${FIND_REPLAY}`],
  [/^turn 0\s+[a-z_]+\d? /, `is the log of an Ants bot's input (--log_input); ${FIND_REPLAY}`],
  [/^(#.*\s+)?((rows|cols|players) \d+\s+){3}/, "is an Ants map; play on it with --map"],
  [
    /^(v ants \d|version \d\s+turn 0)/,
    "is an Ants replay in the text format of the early beta; play the game again for a JSON one",
  ],
  [
    /^HLT \d/,
    "is a Halite I replay in the binary format of the early beta; play the game again for a JSON one",
  ],
  [
    /^\d+ \d+ [1-6]\s*\n(.*\r?\n){1,6}(\d+ ){20}/,
    "is a Halite I replay in the text format of the first prototype; play the game again for a JSON one",
  ],
  [
    /^\{\s*"format":\s*"halyard-results"/,
    "holds the results of compare, tune or ladder; give a replay, as play --replay writes",
  ],
  [
    /^\{\s*"format":\s*"halyard-fixture"/,
    "is a fixture for a bot's tests; give the replay that it was saved from",
  ],
  [
    /^\{\s*"format":\s*"halyard-(?!replay")/,
    "is one of Halyard's own files; give a replay, as play --replay writes",
  ],
  [/^\{.{0,200}"replaySha256"/s, "holds the bots' notes on a game; give the replay beside it"],
  [
    /^\{.*"(REPLAY_FILE_VERSION|full_frames)"/s,
    "is a Halite III replay, a game that Halyard does not play; open it in that contest's visualiser",
  ],
  [
    /^\{(?=.*"steps")(?=.*"name":\s*"halite")/s,
    "is a Halite IV replay, a game that Halyard does not play; open it with kaggle-environments",
  ],
];

/** Enough for any signature, and for the data or the title of a page. */
const SEARCHED_BYTES: number = 2 ** 22;

export function adviceOnArchive(start: Uint8Array): string | undefined {
  return adviceFrom(ARCHIVES, asLatin1(start));
}

/** What a file that is no replay seems to be, and what to do with it. */
export function adviceOn(content: Uint8Array): string | undefined {
  return adviceOnArchive(content) ?? adviceFrom(OTHERS, asLatin1(content).replace(/^(\xef\xbb\xbf)?\s*/, ""));
}

function adviceFrom(kinds: readonly Lookalike[], text: string): string | undefined {
  return kinds.find(([looks]: Lookalike): boolean => looks.test(text))?.[1];
}

function asLatin1(bytes: Uint8Array): string {
  return Buffer.from(bytes.subarray(0, SEARCHED_BYTES)).toString("latin1");
}
