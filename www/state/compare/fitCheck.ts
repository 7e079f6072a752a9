// Data simulated from the model on show, beside the real data.
import { askCore } from "../engine";
import { answerTo } from "../latest";
import { settings } from "../store";
import { eachLens, subjects } from "../subject";

export const fitChecks = eachLens((lens) =>
  answerTo(subjects[lens], (subject) => askCore((core) => core.checkFit(subject, settings.peek().seed))),
);
