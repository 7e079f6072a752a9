import { useRef, useState } from "preact/hooks";
import { analysis, endedLenses } from "../../sharing/analysis";
import { toLinkText } from "../../sharing/fragment";
import type { Fields } from "../../sharing/fragment";
import { lessonFields, linkTo, workFields } from "../../sharing/links";
import { webPage } from "../../sharing/page";
import { askCore } from "../../state/engine";
import { EMBEDDABLE, lesson } from "../../state/page";
import { saveFile } from "../../state/save";
import { data, hasEvents, lens, openRun } from "../../state/store";
import { groupsView, rolesView } from "../../state/view";
import { Dialog } from "../../widgets/Dialog";
import { Tick } from "../../widgets/Tick";
import { whole } from "../../words/numbers";

/** Chat programs and email take a link of this length, if not all of them. */
const MOST_PACKED_LENGTH = 30_000;

function Copyable({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState<string>();
  const field = useRef<HTMLInputElement>(null);
  async function copy() {
    field.current!.select();
    // If the browser refuses, the text is selected for the user to copy.
    await navigator.clipboard?.writeText(text).then(
      () => setCopied(text),
      () => {},
    );
  }
  return (
    <div class="copyable">
      <input ref={field} type="text" readOnly aria-label={label} value={text} onFocus={() => field.current!.select()} />
      <button aria-live="polite" onClick={() => void copy()}>
        {copied === text ? "Copied" : "Copy"}
      </button>
    </div>
  );
}

function Link({ fields }: { fields: Fields }) {
  const [parts, setParts] = useState(["headline", "timeline"]);
  const { url, hasNames } = linkTo(fields);
  const views: Fields =
    parts.includes("views") || lesson.value ? {} : { views: (lens.value === "groups" ? groupsView : rolesView).value };
  const embedded = linkTo({ embed: parts.join("."), ...views, ...fields }).url.replaceAll("&", "&amp;");
  return (
    <>
      <Copyable label="Link" text={url} />
      {!hasNames && (
        <p class="note">Your names would make the link too long, so it leaves them out. A saved file keeps them.</p>
      )}
      {!lesson.value && openRun.value?.phase !== "finished" && (
        <p class="note">The link runs the fit to its end, which this one has not reached.</p>
      )}
      <details>
        <summary>Embed it in another page</summary>
        {!lesson.value && (
          <div class="ticks">
            {Object.entries(EMBEDDABLE).map(([part, text]) => (
              <Tick
                key={part}
                label={text}
                checked={parts.includes(part)}
                onChange={(on) => setParts(on ? [...parts, part] : parts.filter((each) => each !== part))}
              />
            ))}
          </div>
        )}
        <Copyable
          label="HTML to embed"
          text={`<iframe src="${embedded}" title="Blocktide" width="100%" height="720" style="border: 0"></iframe>`}
        />
      </details>
    </>
  );
}

/** The user's own data enters a link only at the press of this button. */
function Packing() {
  const [packed, setPacked] = useState<string | "too large">();
  const { files, details = [] } = data.value!.input;
  async function pack() {
    const saved = await analysis({ withEvents: true, withResults: false });
    const archive = saved && (await askCore((core) => core.packed({ ...saved, fields: {} })));
    const text = archive && toLinkText(new Uint8Array(await archive.arrayBuffer()));
    setPacked(text && text.length > MOST_PACKED_LENGTH ? "too large" : text);
  }
  if (!hasEvents.value) return <p>A link needs the table itself, which this saved result does not have.</p>;
  const bytes = [...files, ...details].reduce((sum, file) => sum + file.size, 0);
  // Not worth trying: hardly any table packs to a fortieth, or to less than a character a row.
  const hopeless = bytes > 40 * MOST_PACKED_LENGTH || data.value!.summary.rows > MOST_PACKED_LENGTH;
  if (hopeless || packed === "too large") {
    return <p>This table is too large for a link of {whole(MOST_PACKED_LENGTH)} characters. Save a file instead.</p>;
  }
  return (
    <>
      <p>
        Your data is not in the address. It can be packed into a link, with all its columns, and then{" "}
        <strong>whoever has the link has the data</strong>.
      </p>
      {packed ? (
        <Link fields={workFields({ data: packed })} />
      ) : (
        <button onClick={() => void pack()}>Put my data in a link</button>
      )}
    </>
  );
}

function Saving() {
  const [withEvents, setWithEvents] = useState(false);
  const [state, setState] = useState<"saving" | "failed">();
  const [{ input, overview, summary }, lenses] = [data.value!, endedLenses()];
  const contents = [
    `This file holds the ${lenses.join(" and the ")} found in “${input.name}”, with every node’s name${summary.details.length > 0 ? " and details" : ""}.`,
    withEvents
      ? "It also holds the whole table of events."
      : `It does not hold the events${lenses.includes("groups") ? ", only their numbers over time for groups, of which some may have one member" : ""}.`,
  ].join(" ");
  async function save(asPage: boolean) {
    setState("saving");
    try {
      const saved = await analysis({ withEvents });
      const archive = saved && (await askCore((core) => core.packed(saved)));
      if (archive)
        saveFile(
          asPage ? await webPage(archive, input.name, contents, overview.places !== undefined) : archive,
          asPage ? "html" : "blocktide",
        );
      setState(archive ? undefined : "failed");
    } catch {
      setState("failed");
    }
  }
  if (lenses.length === 0) return <p>Once a fit has ended, it can be saved.</p>;
  return (
    <>
      <p class="contents">{contents}</p>
      {hasEvents.value && (
        <Tick
          label="Include the events, for single pairs, the network and new fits"
          checked={withEvents}
          onChange={setWithEvents}
        />
      )}
      <div class="in-line">
        <button
          disabled={state === "saving"}
          title="One file that opens in any browser, offline"
          onClick={() => void save(true)}
        >
          Save as a web page
        </button>
        <button
          disabled={state === "saving"}
          title="A small file that Blocktide opens again without fitting"
          onClick={() => void save(false)}
        >
          Save the analysis
        </button>
      </div>
      {state === "failed" && (
        <p class="note">The file could not be made. Check the connection, or leave out the events.</p>
      )}
    </>
  );
}

export function Share({ onClose }: { onClose(): void }) {
  const source = data.value?.input.link;
  return (
    <Dialog name="share-dialog" title="Share" onClose={onClose}>
      <section>
        <h3>A link that shows exactly this</h3>
        {lesson.value ? <Link fields={lessonFields()} /> : source ? <Link fields={workFields(source)} /> : <Packing />}
      </section>
      {!lesson.value && (
        <section>
          <h3>A file</h3>
          <Saving />
        </section>
      )}
    </Dialog>
  );
}
