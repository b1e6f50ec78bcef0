import { sha256, visibleLine } from "@hermes-action/base";
import { lineAt } from "./files.js";

export const SOUL = "SOUL.md";
// Of the text that Hermes gives every new profile.
const STOCK_SOUL = "2765a846e1bb371d78d3b93b403dfb0f8d1ba1a9895edb5f608367abfe81194d";
const MAX_SOUL_CHARACTERS = 20_000;
const HIDDEN = /[\u200b\u202a-\u202e\u2060\u2062-\u2064\u2066-\u2069\ufeff]|\u200c|\u200d/;

export function isStockSoul(text: string): boolean {
  return (
    sha256(text.trim()) === STOCK_SOUL || /^(# Hermes Agent Persona)?$/.test(text.replace(/<!--.*?-->/gs, "").trim())
  );
}

/** Why Hermes would not use a soul as it is written. */
export function soulFault(text: string): string | undefined {
  const hidden = HIDDEN.exec(text);
  if (hidden) {
    const where = `${visibleLine(hidden[0])} in line ${lineAt(text, hidden.index)}`;
    return `has the invisible character ${where}, for which Hermes drops the whole soul. Remove it; some emoji hold one`;
  }
  if (text.trim() === "") return "is empty. Write the soul, or take the key out";
  const isLong = [...text].length > MAX_SOUL_CHARACTERS;
  return isLong ? `has over ${MAX_SOUL_CHARACTERS} characters, and Hermes would cut it. Shorten it` : undefined;
}
