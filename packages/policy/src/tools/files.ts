import { unescape as percentDecoded } from "node:querystring";

/** The items of an argument that holds a JSON list, or else the argument alone. */
export function itemsOf(value: string): string[] {
  try {
    const parsed: unknown = JSON.parse(value);
    // Anything but text stays as it was written, since parsing rounds long numbers.
    return Array.isArray(parsed) && parsed.every((item) => typeof item === "string") ? parsed : [value];
  } catch {
    return [value];
  }
}

function pathsInUrl(value: string): string[] {
  if (!/^\s*file:/i.test(value)) return [];
  // Some tools cut the scheme off, and others parse the URL, so both readings count.
  const cut = value.trim().replace(/^file:(\/\/)?/i, "");
  return URL.canParse(value) ? [cut, percentDecoded(new URL(value).pathname)] : [cut];
}

function pathsInSource(value: string): string[] {
  if (/^\s*file:/i.test(value)) return pathsInUrl(value);
  // Hermes tries a source as a path first, and `https://x/../../secret` is one too.
  return /^(https?:\/\/|data:)/i.test(value) && !value.includes("/../") ? [] : [value];
}

const READERS: Readonly<Record<string, (value: string) => string[]>> = {
  path: (value) => [value],
  directory: (value) => [value || "."],
  paths: itemsOf,
  url: pathsInUrl,
  urls: (value) => itemsOf(value).flatMap(pathsInUrl),
  source: pathsInSource,
  sources: (value) => itemsOf(value).flatMap(pathsInSource),
  media: (value) =>
    [...value.matchAll(/MEDIA:\s*(?:([`"'])(.+?)\1|(\S+))/g)].map(([, , quoted, bare]) => quoted ?? bare ?? ""),
};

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
