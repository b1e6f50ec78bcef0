import { unescape as percentDecoded } from "node:querystring";
import { parseJson } from "@hermes-action/base";

/** The items of an argument that holds a JSON list. */
export function listIn(value: string): unknown[] | undefined {
  const parsed = parseJson(value);
  return Array.isArray(parsed) ? parsed : undefined;
}

/** Of a list of paths, or of objects with a `path`. Hermes takes a lone value as a list of one. */
function itemsOf(value: string): string[] {
  return (listIn(value) ?? listIn(`[${value}]`) ?? [value])
    .map((item) => (typeof item === "object" && item !== null && "path" in item ? item.path : item))
    .flatMap((item) => (typeof item === "string" || typeof item === "number" ? String(item) : []));
}

/** A path is quoted, or runs up to its extension, spaces and all. */
const MEDIA_TAG = /MEDIA:\s*(?=([`"'])(.{1,4096}?)\1|(\S.{0,4096}?\.\w+(?=[\s`"',;:)\]}]|$)|\S{1,4096}))/g;

/** Some tools cut the scheme off a `file:` URL and others parse it, so both readings count. */
function pathsInUrl(value: string): string[] {
  const cut = /^\s*file:(?:\/\/)?(.*)/is.exec(value)?.slice(1) ?? [];
  const url = URL.canParse(value) ? new URL(value) : undefined;
  return url?.protocol === "file:" ? [...cut, percentDecoded(url.pathname)] : cut;
}

function pathsInSource(value: string): string[] {
  if (/^\s*file:/i.test(value)) return pathsInUrl(value);
  // Hermes tries a source as a path first, and `https://x/../../secret` is one too. Some versions trim it.
  return /^(https?:\/\/|data:)/i.test(value) && !value.includes("/../") ? [] : [value, value.trim()];
}

const READERS: Readonly<Record<string, (value: string) => string[]>> = {
  path: (value) => [value],
  directory: (value) => [value || "."],
  paths: itemsOf,
  url: pathsInUrl,
  urls: (value) => itemsOf(value).flatMap(pathsInUrl),
  source: pathsInSource,
  sources: (value) => itemsOf(value).flatMap(pathsInSource),
  media: (value) => [...value.matchAll(MEDIA_TAG)].map(([, , quoted, bare]) => quoted ?? bare ?? ""),
};

/** What may be paths in the arguments that, on any server, are named for attachments. They may as well be ids. */
export function likelyAttachments(values: ReadonlyMap<string, string>): string[] {
  return [...values].flatMap(([name, value]) => (/^attachments?(_?(path|file)s?)?$/i.test(name) ? itemsOf(value) : []));
}

/**
 * The local paths in a call. Each of `places` is `ARGUMENT:KIND`, where the kind is `path`, `paths` (a list),
 * `directory` (the current one if absent), `url` or `urls` (only `file:` URLs count), `source` or `sources` (a path or
 * any URL), or `media` (text with Hermes' `MEDIA:PATH` tags).
 */
export function filesOf(places: readonly string[], values: ReadonlyMap<string, string>): string[] {
  const paths = places.flatMap((place) => {
    const [argument = "", kind = ""] = place.split(":");
    return READERS[kind]?.(values.get(argument) ?? "") ?? [];
  });
  return [...new Set(paths)].filter((path) => path !== "");
}
