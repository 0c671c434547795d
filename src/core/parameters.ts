/** A constant that `tune` may move. */
export interface Parameter {
  readonly value: number;
  readonly min: number;
  readonly max: number;
  readonly integer?: boolean;
  /** For a budget or a switch: `tune` moves it only if `--only` names it. */
  readonly fixed?: boolean;
}

export type ParameterValues<Name extends string = string> = Readonly<Record<Name, number>>;
export type ParameterTable<Name extends string = string> = Readonly<Record<Name, Parameter>>;
