/** The fields that the engine holds as floats. Typed readers rely on their having a point, even when whole. */
const FLOAT_FIELD: RegExp =
  /^(?:(?:vel_|planet_)?[xy]|r|radius|time|average_\w+|DRAG|MAX_(?:SPEED|ACCELERATION)|(?:DOCK|EXPLOSION|SHIP|WEAPON)_RADIUS)$/;
const FLOAT_DIGITS = 17;

/** JSON as the official engine writes it: keys sorted as text, and floats with 17 significant digits. */
export function writeOfficialJson(document: unknown, indent: number = 0): string {
  const step = " ".repeat(indent);
  const colon = indent > 0 ? ": " : ":";
  const write = (value: unknown, key: string, margin: string): string => {
    if (typeof value === "number") return FLOAT_FIELD.test(key) ? writeFloat(value) : writeWhole(value);
    if (typeof value !== "object" || value === null) return JSON.stringify(value);
    const inner = margin + step;
    const wrap = (open: string, parts: string[], close: string): string =>
      parts.length === 0 ? open + close : `${open}${inner}${parts.join(`,${inner}`)}${margin}${close}`;
    if (Array.isArray(value)) {
      const items = value.map((item: unknown): string => write(item, "", inner));
      return wrap("[", items, "]");
    }
    const writeField = (name: string): string =>
      `"${name}"${colon}${write((value as Record<string, unknown>)[name], name, inner)}`;
    return wrap("{", Object.keys(value).sort().map(writeField), "}");
  };
  return write(document, "", indent > 0 ? "\n" : "");
}

/** The largest id, 2^64 - 1, has become 2^64 as a double. */
function writeWhole(value: number): string {
  return String(value >= 2 ** 64 ? 2n ** 64n - 1n : value);
}

/** C's `%.17g`. */
function writeFloat(value: number): string {
  if (Number.isInteger(value)) return `${value}.0`;
  if (Math.abs(value) >= 1e-4) return value.toPrecision(FLOAT_DIGITS).replace(/0+$/, "");
  const [digits, exponent] = value.toExponential(FLOAT_DIGITS - 1).split("e-");
  return `${digits.replace(/\.?0+$/, "")}e-${exponent.padStart(2, "0")}`;
}
