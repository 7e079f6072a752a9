// The simulated office of the lesson on time.
export const [ACTORS, ROLES, WEEKS] = [60, 3, 10];

export interface World {
  persistence: number;
  degree: number;
  seed: number;
}

export const USUAL: World = { persistence: 0.95, degree: 14, seed: 1 };
