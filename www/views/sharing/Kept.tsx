import { forget, keeping, keptWorks, resume } from "../../sharing/device";
import { data } from "../../state/store";

const OUTCOMES = {
  kept: "This work is kept in this browser, on this device only, so that it survives a reload.",
  "result only": "The results are kept in this browser, on this device only. The table is too large to keep.",
  failed:
    "This work will not survive a reload, because the browser’s storage is full or blocked. Share can save it as a file.",
  forgotten: "Nothing is kept in this browser. This work ends with the tab.",
};

const Forget = () => (
  <button class="quiet" onClick={() => void forget()}>
    Forget all kept work
  </button>
);

export function KeptNote() {
  const now = keeping.value;
  if (!now || now.token !== data.value?.input.token) return null;
  return (
    <p class="note kept-note">
      {OUTCOMES[now.outcome]} {keptWorks.value.length > 0 && <Forget />}
    </p>
  );
}

export function KeptList() {
  if (keptWorks.value.length === 0) return null;
  return (
    <p class="kept-note">
      <span class="note">Kept on this device:</span>
      {keptWorks.value.map(({ token, name }) => (
        <button key={token} onClick={() => void resume(token)}>
          Go on with <bdi>{name}</bdi>
        </button>
      ))}
      <Forget />
    </p>
  );
}
