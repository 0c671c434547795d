import type { Point, Reply, Ship } from "halyard/halite2";
import { Habits } from "./habits.js";
import { type Options, optionsOf } from "./options.js";
import type { ChampionTurn } from "./parameters.js";
import { AT_REST, meanPosition, stepTowards, turned, velocityTowards } from "./vectors.js";

/** Guesses the enemies' moves, and learns from those that they then make. */
export class Forecaster {
  readonly habits: Habits[];
  private places: Map<number, Point> = new Map();
  private courses: Map<number, Point> = new Map();
  private guessed: Options[] = [];

  constructor(playerCount: number) {
    this.habits = Array.from({ length: playerCount }, (): Habits => new Habits());
  }

  /** Call once at the start of each turn. */
  observe(turn: ChampionTurn): void {
    const { places } = this;
    this.places = new Map();
    this.courses = new Map();
    for (const { id, x, y } of turn.enemyShips) {
      const before = places.get(id);
      this.places.set(id, { x, y });
      if (before !== undefined) this.courses.set(id, { x: x - before.x, y: y - before.y });
    }
    for (const options of this.guessed.splice(0)) {
      const made = this.courses.get(options.ship.id);
      if (made !== undefined)
        this.habits[options.ship.owner].learn(options, made, turn.parameters.learningRate);
    }
  }

  readonly courseOf = ({ id }: Ship): Point => this.courses.get(id) ?? AT_REST;

  /** Ships act together, so each reply takes every enemy at the same point between its boldest and its most timid. */
  replies(turn: ChampionTurn, isRush: boolean): Reply[] {
    const { chargeWeight } = turn.parameters;
    const replyCount = isRush ? 8 : turn.parameters.replyCount;
    const known = new Map<Ship, Point[]>();
    const guesses = Array.from(
      { length: replyCount - 1 },
      (_: unknown, index: number): Reply => ({
        weight: 1,
        velocityOf: (ship: Ship): Point => {
          if (!known.has(ship)) known.set(ship, this.sample(turn, ship, replyCount - 1));
          return (known.get(ship) as Point[])[index];
        },
      }),
    );
    const charge = (ship: Ship): Point =>
      velocityTowards(ship, turn.nearest(ship, 1, { owner: "me", kind: "ship" })[0], 2);
    // With the game at stake, every way that a tight group could dash is tried as well.
    for (let angle = 0; isRush && angle < 360; angle += 36) {
      guesses.push({
        weight: 0.1,
        velocityOf: (ship: Ship): Point =>
          turned(velocityTowards(ship, meanPosition(turn.myShips), -7), angle),
      });
    }
    for (let angle = -48; isRush && angle <= 48; angle += 8) {
      const lurk = (ship: Ship): Point => {
        const [prey] = turn.nearest(ship, 1, { owner: "me", kind: "ship" });
        const { x, y } = turned(stepTowards(AT_REST, { x: ship.x - prey.x, y: ship.y - prey.y }, 12.7), angle);
        return { x: prey.x + x - ship.x, y: prey.y + y - ship.y };
      };
      guesses.push({ weight: 0.5, velocityOf: lurk });
    }
    if (isRush) guesses.push({ weight: 0.5, velocityOf: (): Point => AT_REST });
    return [...guesses, { weight: chargeWeight, velocityOf: charge }];
  }

  private sample(turn: ChampionTurn, ship: Ship, count: number): Point[] {
    const options = optionsOf(turn, ship, this.courseOf);
    const chances = this.habits[ship.owner].chances(options, turn.parameters.sharpness);
    this.guessed.push(options);
    const samples: Point[] = [];
    let passed = 0;
    chances.forEach((chance: number, option: number): void => {
      passed += chance;
      while (samples.length + 0.5 < passed * count) samples.push(options.velocities[option]);
    });
    return samples;
  }
}
