/** Rules that changed during the contest. No game is played by them: `verify` tries them to explain a difference. */
export interface OlderRules {
  /** A death on a hill does not hold the cutoff counter. */
  readonly ignoresSieges?: boolean;
  /** The hills for which a lone survivor is paid cost their owners nothing. */
  readonly freeBonus?: boolean;
  /** An ejected player loses no points until its hills are razed. */
  readonly freeEjection?: boolean;
  /** Each player's score history ends on its final score, bonus included. */
  readonly bonusInHistory?: boolean;
}
