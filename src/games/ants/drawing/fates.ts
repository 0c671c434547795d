import { blame, type Culprit } from "../../../drawing/blame.js";
import type { Death } from "../../../drawing/painter.js";
import { type Ant, type Colonies, type Hill, squareOf } from "./colonies.js";
import type { Scenes } from "./scenes.js";

/** Works out why ants died and who razed hills, which a replay does not record. */
export class Fates {
  private readonly colonies: Colonies;
  private readonly scenes: Scenes;
  private readonly byTurn: Map<number, Death[]> = new Map();

  constructor(colonies: Colonies, scenes: Scenes) {
    this.colonies = colonies;
    this.scenes = scenes;
  }

  deathsIn(turn: number): Death[] {
    if (turn > this.scenes.turnCount) return [];
    const deaths = this.byTurn.get(turn) ?? [...this.razes(turn), ...this.kills(turn)];
    this.byTurn.set(turn, deaths);
    return deaths;
  }

  deathOf(subject: number): Death | undefined {
    const piece = this.colonies.antOf(subject) ?? this.colonies.hillOn(subject);
    return piece && this.deathsIn(piece.until).find((death: Death): boolean => death.subject === subject);
  }

  private razes(turn: number): Death[] {
    return this.colonies.hills
      .filter(({ until }: Hill): boolean => until === turn)
      .map(({ square, seat }: Hill): Death => {
        const razers = this.colonies
          .antsIn(turn)
          .filter((ant: Ant): boolean => squareOf(ant, turn) === square);
        const by = blame(
          razers.map((ant: Ant): Culprit => this.culpritOf(ant, turn - 1, "from")),
          null,
        );
        const cause = razers.length > 0 ? `was razed by ${by}` : "was razed";
        return { turn, subject: square, seat, title: `Hill at ${this.nameOf(square)}`, cause };
      });
  }

  private kills(turn: number): Death[] {
    const movers = this.colonies.antsIn(turn - 1);
    const victims = movers.filter(({ until }: Ant): boolean => until === turn);
    const sharers = (ant: Ant): Ant[] =>
      victims.filter((other: Ant): boolean => other !== ant && squareOf(other, turn) === squareOf(ant, turn));
    const crashed = new Set(victims.filter((ant: Ant): boolean => sharers(ant).length > 0));
    const fighters = movers.filter((ant: Ant): boolean => !crashed.has(ant));
    return victims.map((ant: Ant): Death => {
      const others = sharers(ant).map((other: Ant): Culprit => this.culpritOf(other, turn - 1, "from"));
      const cause = crashed.has(ant)
        ? `collided at ${this.nameOf(squareOf(ant, turn))} with ${blame(others, ant.seat)}`
        : this.battleOf(ant, fighters, turn);
      return { turn, subject: ant.subject, seat: ant.seat, title: `Ant ${ant.id}`, cause };
    });
  }

  /** An ant dies of each enemy in range that has no more enemies than it has. */
  private battleOf(victim: Ant, fighters: readonly Ant[], turn: number): string {
    const enemiesOf = (ant: Ant): Ant[] =>
      fighters.filter(
        (other: Ant): boolean =>
          other.seat !== ant.seat &&
          this.colonies.torus.distance2(squareOf(ant, turn), squareOf(other, turn)) <=
            this.scenes.attackradius2,
      );
    const enemies = enemiesOf(victim);
    const killers = enemies.flatMap((enemy: Ant): Culprit[] => {
      const faced = enemiesOf(enemy).length;
      const { player, text } = this.culpritOf(enemy, turn, "at");
      return faced <= enemies.length ? [{ player, text: `${text} facing ${faced}` }] : [];
    });
    const odds = enemies.length === 1 ? "1 enemy" : `${enemies.length} enemies`;
    const fell = `fell at ${this.nameOf(squareOf(victim, turn))} facing ${odds}`;
    return `${fell}, ${killers.length > 0 ? `killed by ${blame(killers, null)}` : "which the contest's rules do not explain"}`;
  }

  private culpritOf(ant: Ant, frame: number, relation: "at" | "from"): Culprit {
    return { player: ant.seat, text: `ant ${ant.id} ${relation} ${this.nameOf(squareOf(ant, frame))}` };
  }

  private nameOf(square: number): string {
    return `(${this.colonies.torus.y(square)}, ${this.colonies.torus.x(square)})`;
  }
}
