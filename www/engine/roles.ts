import { RoleSlots } from "../wasm/blocktide";
import type { Dataset, RolesFit, RolesFrame } from "../wasm/blocktide";
import type { Fit } from "./fit";
import type { GroupsFit } from "./groups";
import { laidOut, MOST_LAID_OUT } from "./layout";
import type { FitSettings } from "./protocol";

/** The steps from one matching of colours to the next. */
const FOLLOWED_EVERY = 64;

const slots = new WeakMap<Dataset, RoleSlots>();

/** A fit of roles, after the triclustering whose turning points it needs, if it is cut at those. */
export class MembershipFit implements Fit<RolesFrame> {
  private groups: GroupsFit | undefined;
  private roles: RolesFit | undefined;
  private steps = 0;

  constructor(
    private readonly dataset: Dataset,
    private readonly from: { settings: FitSettings; fitGroups(): GroupsFit } | { saved: string },
  ) {
    if (!slots.has(dataset)) slots.set(dataset, new RoleSlots());
    if ("settings" in from && from.settings.step === "changes") this.groups = from.fitGroups();
    else this.begin([]);
  }

  step() {
    if (!this.groups) return this.stepRoles();
    if (!this.groups.step()) {
      this.begin(this.groups.result().cuts);
      this.groups.free();
      this.groups = undefined;
    }
    return true;
  }

  waiting() {
    return this.groups?.waiting();
  }

  end() {
    this.groups?.end();
  }

  progress() {
    const waiting = { round: 0, cost: undefined, share: 0, doing: "Finding the turning points", stop: undefined };
    return this.roles?.progress() ?? waiting;
  }

  sketch() {
    return this.result();
  }

  result() {
    return this.roles?.frame(slots.get(this.dataset)!);
  }

  details(truth: string | undefined) {
    return this.roles?.details(truth);
  }

  actor(actor: number) {
    return this.roles?.actor(actor);
  }

  network() {
    const network = this.roles?.network(MOST_LAID_OUT);
    return network && laidOut(network);
  }

  model() {
    return this.roles;
  }

  json() {
    return this.roles?.json();
  }

  free() {
    this.groups?.free();
    this.roles?.free();
  }

  private stepRoles() {
    const [goesOn, steps] = [this.roles!.step(), ++this.steps];
    // At first, when roles change fastest, at every power of two.
    if (goesOn && (steps % FOLLOWED_EVERY === 0 || (steps & (steps - 1)) === 0))
      this.roles!.follow(slots.get(this.dataset)!);
    return goesOn;
  }

  private begin(cuts: number[]) {
    const { dataset, from } = this;
    this.roles = "saved" in from ? dataset.reopenRoles(from.saved) : dataset.fitRoles(from.settings, cuts);
  }
}
