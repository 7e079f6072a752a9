// The frame around a lesson. The whole course loads on demand.
import type { ComponentType } from "preact";
import { openLesson } from "../state/page";
import { LessonList } from "./LessonList";
import { SYLLABUS } from "./syllabus";
import "./course.css";
import "./lessons/lessons.css";

/** Each folder's name starts with its lesson's id. */
const LESSONS = Object.entries(
  import.meta.glob<ComponentType>("./lessons/*/Lesson.tsx", { eager: true, import: "Lesson" }),
);

export function Course({ id }: { id: string }) {
  const at = SYLLABUS.findIndex((each) => each.id === id);
  const [, Lesson] = LESSONS.find(([path]) => path.split(/[/-]/)[2] === id) ?? [];
  if (at < 0 || !Lesson) {
    return (
      <div class="start">
        <h1>A short course on block models</h1>
        <LessonList />
      </div>
    );
  }
  const [before, after] = [SYLLABUS[at - 1], SYLLABUS[at + 1]];
  return (
    <article class={`lesson lesson-${id}`}>
      <header>
        <button class="quiet" onClick={() => openLesson("course")}>
          {id === "sandbox" ? "The course" : `Lesson ${id} of ${SYLLABUS.length - 1}`}
        </button>
        <h1>{SYLLABUS[at]!.title}</h1>
      </header>
      <Lesson key={id} />
      <nav class="turns" aria-label="Other lessons">
        {before && <button onClick={() => openLesson(before.id)}>← {before.title}</button>}
        {after && (
          <button class="primary" onClick={() => openLesson(after.id)}>
            Next: {after.title}
          </button>
        )}
      </nav>
    </article>
  );
}
