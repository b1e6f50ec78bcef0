// Search by reading every note, so that there is no index to go stale under a sync client.
import { DAY_MS, invalidRequest } from "@hermes-action/base";
import { linkKey } from "./paths.js";
import { fold, occurrences, type Term, termsOf } from "./query.js";
import type { NoteFile, Skipped, Vault } from "./vault.js";

const EXCERPTS = 3;
const PASSAGE = /[^\n。]{1,240}。?/gu;

export interface Search {
  query?: string;
  folder?: string;
  /** Only notes that changed in so many days. */
  days?: number;
  limit?: number;
}

interface Excerpt {
  offset: number;
  text: string;
}

export interface Found {
  total: number;
  /** `lacks` names the words of the query that the note does not have. */
  notes: { note: string; modified: string; lacks?: string[]; excerpts: Excerpt[] }[];
  skipped?: Skipped;
}

interface Match extends NoteFile {
  length: number;
  /** For each term. */
  counts: { inText: number; inName: number; inAll: number }[];
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** BM25, with a point for having a word at all and one for having it in the name. */
function ranked(matches: readonly Match[], terms: readonly Term[], noteCount: number): Match[] {
  const usualLength = sum(matches.map(({ length }) => length)) / matches.length || 1;
  const rarities = terms.map((_, index) => {
    const having = matches.filter(({ counts }) => counts[index]?.inAll).length;
    return Math.log(1 + (noteCount - having + 0.5) / (having + 0.5));
  });
  const scoreOf = ({ counts, length }: Match): number => {
    const damping = 1.2 * (0.25 + (0.75 * length) / usualLength);
    const points = counts.map(
      ({ inText, inName, inAll }) => 2 * Math.min(inAll, 1) + Math.min(inName, 1) + inText / (inText + damping),
    );
    return sum(points.map((value, index) => value * (rarities[index] ?? 0)));
  };
  const scored = matches.map((match) => ({ match, score: scoreOf(match) }));
  return scored.sort((one, other) => other.score - one.score).map(({ match }) => match);
}

/** The passages with the most terms, or else the first ones. */
function excerptsOf(text: string, terms: readonly Term[]): Excerpt[] {
  const passages = [...text.matchAll(PASSAGE)]
    .filter(([passage]) => /[\p{L}\p{N}]/u.test(passage))
    .map(({ 0: passage, index }) => {
      const folded = fold(passage);
      const hits = sum(terms.map((term) => Math.min(occurrences(term, folded), 1)));
      return { offset: index, text: passage.trim(), hits };
    });
  const matching = passages.filter(({ hits }) => hits > 0).sort((one, other) => other.hits - one.hits);
  return (matching.length > 0 ? matching : passages).slice(0, EXCERPTS).map(({ offset, text }) => ({ offset, text }));
}

function notesFor(vault: Vault, { folder = "", days }: Search): NoteFile[] {
  const start = linkKey(
    folder
      .split("/")
      .filter((part) => part && part !== ".")
      .map((part) => `${part}/`)
      .join(""),
  );
  const inFolder = vault.notes().filter(({ path }) => linkKey(vault.nameOf(path)).startsWith(start));
  if (start && inFolder.length === 0)
    throw invalidRequest(`No note lies in "${folder}".`, "Give a folder from the top of the vault, or leave it out.");
  return inFolder.filter(({ modifiedMs }) => !days || Date.now() - modifiedMs <= days * DAY_MS);
}

/** The best first. Without a query, the latest change comes first. */
export function searchVault(vault: Vault, search: Search): Found {
  const { query = "", limit = 10 } = search;
  const terms = termsOf(query);
  if (terms.length === 0 && query.trim() !== "")
    throw invalidRequest("The query has no word to look for.", "Give words, or leave it out for the latest notes.");
  const notes = notesFor(vault, search);
  const matches: Match[] = [];
  const skipped = vault.scan(notes, (note, text) => {
    const [body, name] = [terms.length > 0 ? fold(text) : "", fold(vault.nameOf(note.path).replace(/\.\w+$/, ""))];
    const counts = terms.map((term) => {
      const [inText, inName] = [occurrences(term, body), occurrences(term, name)];
      return { inText, inName, inAll: inText + inName };
    });
    const hasPhrases = terms.every(({ isRequired }, index) => !isRequired || counts[index]?.inAll);
    if (hasPhrases && (terms.length === 0 || counts.some(({ inAll }) => inAll > 0)))
      matches.push({ ...note, length: text.length, counts });
  });
  const best = ranked(matches, terms, notes.length).slice(0, limit);
  const shown = best.map(({ path, modifiedMs, counts }) => {
    const reading = vault.read(path);
    const lacks = terms.filter((_, index) => !counts[index]?.inAll).map(({ word }) => word);
    return {
      note: vault.nameOf(path),
      modified: new Date(modifiedMs).toISOString(),
      ...(lacks.length > 0 && { lacks }),
      excerpts: "text" in reading ? excerptsOf(reading.text, terms) : [],
    };
  });
  return { total: matches.length, notes: shown, skipped };
}
