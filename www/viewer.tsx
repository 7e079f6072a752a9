// What runs in a saved web page.
import { render } from "preact";
import { asset } from "./engine/spawn";
import { openArchive } from "./sharing/analysis";
import { recordRuns } from "./state/compare/history";
import { showRefusal } from "./state/engine";
import { data } from "./state/store";
import { Masthead } from "./views/frame/Masthead";
import { Workspace } from "./views/workspace/Workspace";

const contents = document.querySelector<HTMLMetaElement>("meta[name=description]")!.content;

function SavedPage() {
  return (
    <>
      <Masthead showsFit />
      <main>
        {data.value && <Workspace data={data.value} />}
        <p class="note contents">{contents}</p>
      </main>
    </>
  );
}

recordRuns();
render(<SavedPage />, document.getElementById("app")!);
fetch(asset("analysis"))
  .then((response) => response.blob())
  .then(openArchive)
  .catch(showRefusal);
