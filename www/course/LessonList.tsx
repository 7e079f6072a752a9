import { openLesson } from "../state/page";
import { SYLLABUS } from "./syllabus";

export function LessonList() {
  return (
    <div class="gallery lessons">
      {SYLLABUS.map(({ id, title, blurb }) => (
        <button key={id} onClick={() => openLesson(id)}>
          <strong>{id === "sandbox" ? title : `${id}. ${title}`}</strong>
          <span>{blurb}</span>
        </button>
      ))}
    </div>
  );
}
