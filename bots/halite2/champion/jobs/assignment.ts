import type { Planet, Point, Ship } from "halyard/halite2";

/** Work for a limited number of ships. */
export type Job = { slots: number } & (
  | { readonly kind: "settle"; readonly planet: Planet }
  | { readonly kind: "guard"; readonly post: Point }
  | { readonly kind: "hide" }
  | { readonly kind: "attack"; readonly target: Ship }
);

/** Costs are in units of distance: the way to the job, plus or minus what the job is worth. */
export interface Offer {
  readonly ship: Ship;
  readonly job: Job;
  readonly cost: number;
}

/** Takes the cheapest offer of the whole fleet again and again, so no ship takes a job that another is better placed for. */
export function assign(offers: Offer[]): Map<Ship, Job> {
  const jobs = new Map<Ship, Job>();
  offers.sort((first: Offer, second: Offer): number => first.cost - second.cost);
  for (const { ship, job } of offers) {
    if (job.slots === 0 || jobs.has(ship)) continue;
    job.slots--;
    jobs.set(ship, job);
  }
  return jobs;
}
