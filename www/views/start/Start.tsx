import { LessonList } from "../../course/LessonList";
import { gallery } from "../../demos/gallery";
import { openDemo } from "../../state/opening";
import { KeptList } from "../sharing/Kept";
import { DemoPicture } from "./DemoPicture";

const SAMPLE = [
  ["Ada", "Charles", "1843-07-10"],
  ["Charles", "Mary", "1843-07-12"],
  ["Mary", "Ada", "1843-08-02"],
];

export function Start() {
  return (
    <div class="start">
      <h1>See the groups, roles and turning points in a table of who contacted whom, and when.</h1>
      <label class="drop-zone" for="file">
        <span class="invitation">
          <strong>Drop a CSV or Excel file here</strong>
          <span>
            or <u>choose one</u>, or paste cells from a spreadsheet. One row for each email, trip, call or letter.
          </span>
        </span>
        <span class="sample" aria-hidden="true">
          {["from", "to", "date"].map((name) => (
            <b key={name}>{name}</b>
          ))}
          {SAMPLE.flat().map((cell, at) => (
            <span key={at}>{cell}</span>
          ))}
        </span>
      </label>
      <p class="privacy">Your data never leaves this browser. The page is barred from contacting any other site.</p>
      <KeptList />
      <h2>Or try an example</h2>
      <div class="gallery">
        {gallery.value.map((demo) => (
          <button key={demo.title} onClick={() => void openDemo(demo)}>
            <DemoPicture kind={demo.picture} />
            <strong>{demo.title}</strong>
            <span>{demo.blurb}</span>
          </button>
        ))}
      </div>
      <h2>Or learn how it works</h2>
      <LessonList />
    </div>
  );
}
