import type { Dataset, GroupsFrame, GroupsModel, GroupsSettings, Progress } from "../wasm/blocktide";
import type { Fit } from "./fit";
import { GroupsFit } from "./groups";
import type { Supplies } from "./pool";

/** A saved triclustering, as a fit that has ended. */
export class ReopenedGroups implements Fit<GroupsFrame> {
  private readonly saved: GroupsModel;
  private readonly cost: number;

  constructor(
    private readonly dataset: Dataset,
    private readonly supplies: Supplies | undefined,
    json: string,
  ) {
    this.saved = dataset.reopenGroups(json);
    this.cost = JSON.parse(json).cost;
  }

  step = () => false;
  waiting = () => undefined;
  end() {}
  progress = (): Progress => ({ round: 0, cost: this.cost, share: 1, doing: "Done", stop: "effort" });
  sketch = () => this.saved.frame();
  result = () => this.saved.frame();
  model = () => this.saved;
  json = () => this.saved.json();
  free = () => this.saved.free();

  continued(chosen?: GroupsSettings) {
    const settings = this.saved.continueSettings(chosen);
    return new GroupsFit(this.dataset, this.supplies, { settings, from: this.dataset.grid(this.saved, settings) });
  }
}
