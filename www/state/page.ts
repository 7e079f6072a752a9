// Which page is open beside the workspace, and how it is shown.
import { signal } from "@preact/signals";

/** "course" for the list, a lesson's number, or "sandbox". */
export const lesson = signal<string | undefined>(undefined);
/** The controls of that page that have been moved. A link holds them. */
export const lessonValues = signal<Record<string, unknown>>({});
export const presenting = signal(false);

export function openLesson(id: string | undefined) {
  lessonValues.value = {};
  lesson.value = id;
  scrollTo(0, 0);
}

/** The parts that an embedded page can have beside its figures. */
export const EMBEDDABLE = {
  headline: "Headline",
  findings: "Findings",
  views: "All views",
  controls: "Controls of the fit",
  detail: "Detail slider",
  timeline: "Timeline",
  selection: "Members",
};

/** In a frame: those parts, and any list of the only views to offer, each with dots between. */
export const embedding = signal<{ embed: string; views?: string } | undefined>(undefined);
