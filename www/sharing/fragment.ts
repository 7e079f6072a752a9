// The fields of a link, as the text after its #. docs/sharing.md describes the format.
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { digest } from "../engine/digest";

export type Fields = Record<string, string>;

const VERSION = 1;
/** Some programs cut a longer link. */
export const MOST_LINK_LENGTH = 2000;

/** A link that cannot be followed. Its message is for the user. */
export class BadLink extends Error {}

const DAMAGED =
  "This link has been cut short or changed on its way, so it cannot show what was meant. Ask for it again.";

const checkOf = (fields: Fields) => digest(strToU8(JSON.stringify(Object.entries(fields))));

function toBase64(bytes: Uint8Array) {
  let binary = "";
  for (let at = 0; at < bytes.length; at += 1 << 14)
    binary += String.fromCharCode(...bytes.subarray(at, at + (1 << 14)));
  return btoa(binary);
}

export const toLinkText = (bytes: Uint8Array) =>
  toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");

export function fromBase64(text: string) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
}

/** A value that is no plain word or number. */
export const squeezed = (value: unknown) => toLinkText(deflateSync(strToU8(JSON.stringify(value))));

/** Gives undefined for what `squeezed` did not write. */
export function unsqueezed(text: string | undefined): unknown {
  try {
    return text && text.length < 50_000 ? JSON.parse(strFromU8(inflateSync(fromBase64(text)))) : undefined;
  } catch {
    return undefined;
  }
}

/** The check comes first, so that it is the last thing to be cut off. */
export function toFragment(given: Fields) {
  // Through the address's own encoding first, which replaces halves of characters.
  const fields = Object.fromEntries(new URLSearchParams(given));
  return Object.keys(fields).length === 0 ? "" : `#v=${VERSION}.${checkOf(fields)}&${new URLSearchParams(fields)}`;
}

/** Fields that the page has stored name their criterion and model. Those that do not are from 0.1.0, and mean its defaults. */
export const withReleaseDefaults = (stored: Fields): Fields => ({ criterion: "modl", model: "persistent", ...stored });

/** A link without a check is one that was typed by hand. */
export function fromFragment(fragment: string): Fields {
  const { v, ...fields } = Object.fromEntries(new URLSearchParams(fragment.replace(/^#/, "")));
  if (v === undefined) return fields;
  const [version, check] = v.split(".");
  if (Number(version) > VERSION)
    throw new BadLink(
      "This link is from a newer Blocktide. Close this site’s tabs and open it again, or update the site.",
    );
  if (Number(version) !== VERSION || check !== checkOf(fields)) throw new BadLink(DAMAGED);
  return withReleaseDefaults(fields);
}

export const damaged = () => new BadLink(DAMAGED);
