// The device's own choices, and what the host says of itself.
import type { Language } from "@hermes-action/base";
import { computed, effect, type Signal, signal } from "@preact/signals";
import type { Overview } from "./shapes.js";
import { en } from "./texts/en.js";
import { ja } from "./texts/ja.js";

export const overview = signal<Overview | undefined>(undefined);

/** Empty leaves it to the host or the browser. */
function choice(name: string): Signal<string> {
  const chosen = signal(localStorage.getItem(name) ?? "");
  effect(() => localStorage.setItem(name, chosen.value));
  return chosen;
}

export const chosenLanguage = choice("language");
export const chosenTheme = choice("theme");

export const language = computed((): Language => {
  const wanted = chosenLanguage.value || overview.value?.language || navigator.language;
  return wanted.startsWith("ja") ? "ja" : "en";
});

export const timeZone = computed(() => overview.value?.timeZone);

export const texts = computed(() => ({ en, ja })[language.value]);

effect(() => {
  document.documentElement.lang = language.value;
  document.documentElement.dataset.theme = chosenTheme.value;
});

/** A fact and its fix. Without a manifest that fix would be refused, so the way to one takes its place. */
export function withHostFix([fact, fix]: string[]): string {
  return `${fact} ${overview.value?.hasManifest === false ? texts.value.needsHost : fix}`;
}
