type Holder = Record<PropertyKey, unknown>;

interface Entry {
  /** How a bot would reach it. */
  readonly name: string;
  readonly object: object;
  readonly state: readonly unknown[];
}

/** A function that is no class, with the number of properties that were assigned to it. */
interface Method extends Omit<Entry, "state"> {
  readonly keyCount: number;
}

/** Far enough for `Intl.Collator.prototype.compare`, and for a table of tables in the kit. */
const DEPTH = 3;
/** Looking at these would load an HTTP client. A bot that does so changes the global object, which is seen. */
const COSTLY_GLOBALS: ReadonlySet<PropertyKey> = new Set([
  "FormData",
  "Headers",
  "Request",
  "Response",
  "WebSocket",
]);

/** What the objects that all modules share were like before any of them ran. */
export class RealmSnapshot {
  private readonly entries: Entry[] = [];
  private readonly methods: Method[] = [];
  private readonly known: WeakSet<object> = new WeakSet();

  constructor() {
    // Node makes many globals on first use.
    const globals = Object.getOwnPropertyNames(globalThis).filter(
      (name: string) => !COSTLY_GLOBALS.has(name),
    );
    const values = globals.map((name: string): unknown => (globalThis as Holder)[name]);
    // Their insides are Node's own business, and change as it works.
    this.watch("process", process, 0);
    this.watch("console", console, 0);
    this.watch("performance", performance, 0);
    this.watch("globalThis", globalThis, 0);
    this.watch("process.env", process.env, 0);
    this.watch("process.argv", process.argv, 0);
    for (const [index, name] of globals.entries()) this.watch(name, values[index]);
    const unnamed = [
      [].values(),
      new Map().values(),
      new Set().values(),
      ""[Symbol.iterator](),
      (function* () {})(),
    ];
    for (const iterator of unnamed) this.watch("an iterator's prototype", Object.getPrototypeOf(iterator));
    for (const sample of [async () => {}, function* () {}, async function* () {}])
      this.watch("a function's prototype", Object.getPrototypeOf(sample));
  }

  /** Adds an object, its prototypes, and what it holds down to `depth` levels. */
  watch(name: string, value: unknown, depth: number = DEPTH): void {
    if (Object(value) !== value || this.known.has(value as object)) return;
    const object = value as object;
    this.known.add(object);
    // Looking at all of these as closely would triple the cost.
    if (
      typeof object === "function" &&
      object !== Function.prototype &&
      !Object.hasOwn(object, "prototype")
    ) {
      this.methods.push({ name, object, keyCount: Object.keys(object).length });
      return;
    }
    this.entries.push({ name, object, state: stateOf(object) });
    this.watch(`the prototype of ${name}`, Object.getPrototypeOf(object), Math.min(depth, 1));
    if (depth === 0 || ArrayBuffer.isView(object)) return;
    for (const key of Object.getOwnPropertyNames(object)) {
      const { value: member, get } = Object.getOwnPropertyDescriptor(object, key) as PropertyDescriptor;
      // A packed kit exports through getters.
      const isExport = get !== undefined && depth === DEPTH && name.startsWith("halyard");
      this.watch(`${name}.${key}`, isExport ? (object as Holder)[key] : member, depth - 1);
    }
  }

  /** The name of something that is no longer as it was, or null. */
  findChange(): string | null {
    for (const { name, object, state } of this.entries) {
      const now = stateOf(object);
      if (now.length !== state.length || now.some((part, index) => !Object.is(part, state[index])))
        return name;
    }
    return this.methods.find(({ object, keyCount }) => Object.keys(object).length !== keyCount)?.name ?? null;
  }
}

function stateOf(object: object): unknown[] {
  if (ArrayBuffer.isView(object)) return Array.from(object as unknown as ArrayLike<unknown>);
  const state: unknown[] = [Object.getPrototypeOf(object), Object.isExtensible(object)];
  for (const key of Reflect.ownKeys(object)) {
    if (object === globalThis && COSTLY_GLOBALS.has(key)) continue;
    const { value, get } = Object.getOwnPropertyDescriptor(object, key) as PropertyDescriptor;
    // Node keeps some globals, and `process.exitCode`, behind a getter and a setter.
    state.push(key, get !== undefined && object === globalThis ? (object as Holder)[key] : (get ?? value));
  }
  if (object instanceof Map || object instanceof Set) state.push(object.size);
  return state;
}
