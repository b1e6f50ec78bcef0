// The buttons of an approval's card. Each carries `VERB:CARD` or `VERB:CARD:ARGUMENT`.
import { sha256 } from "@hermes-action/base";
import type { Button, Keyboard } from "@hermes-action/channels";
import { isGrantable } from "@hermes-action/engine";
import type { NotificationOf, Store } from "@hermes-action/jobs";
import { inRows } from "./choices.js";
import type { Texts } from "./texts.js";

export type Card = NotificationOf<"approval">;

const VERBS = [
  "approve",
  "reject",
  "always",
  "cancel",
  "page",
  "tick",
  "untick",
  "all",
  "none",
  "only",
  "back",
] as const;
export type Verb = (typeof VERBS)[number];

const PER_ROW = 5;
const PER_PAGE = 40;

function button({ id }: Card, text: string, verb: Verb, argument?: string | number): Button {
  return { text, data: [verb, id, argument ?? []].flat().join(":") };
}

export function parseButton(data: string): { verb: Verb; cardId: string; argument: string } | undefined {
  const [name, cardId, argument = ""] = data.split(":");
  const verb = VERBS.find((one) => one === name);
  return verb && cardId ? { verb, cardId, argument } : undefined;
}

/** Where the newest device was paired, if a phone can get there. Telegram refuses a whole card that links to localhost. */
function consoleOrigin({ devices }: Store): string | undefined {
  const origins = devices.active().map(({ origin }) => origin);
  return origins.find((origin) => /^https?:\/\/([\w.-]+\.ts\.net|100(\.\d+){3})(:\d+)?$/.test(origin));
}

export function questionButtons(store: Store, card: Card, { buttons }: Texts): Keyboard {
  const actions = store.actions.ofApproval(card.approvalId);
  const origin = consoleOrigin(store);
  const isBatch = actions.length > 1;
  const more = [
    ...(isBatch ? [button(card, buttons.pick, "page", 0)] : []),
    ...(actions.some(isGrantable) ? [button(card, buttons.always, "always")] : []),
    ...(origin ? [{ text: buttons.open, url: `${origin}/console/approvals/${card.approvalId}` }] : []),
  ];
  const answers = [
    button(card, isBatch ? buttons.approveAll(actions.length) : buttons.approve, "approve"),
    button(card, isBatch ? buttons.rejectAll : buttons.reject, "reject"),
  ];
  return more.length > 0 ? [answers, more] : [answers];
}

export const cancelButtons = (card: Card, { buttons }: Texts): Keyboard => [[button(card, buttons.cancel, "cancel")]];

/** Binds the last tap to the ticks that its keyboard showed, which another tap may have changed since. */
export const digestOfTicks = ({ picked = [] }: Card): string => sha256(String(picked)).slice(0, 12);

export const pageOf = (position: number): number => Math.floor((position - 1) / PER_PAGE);

/** A tick says what it sets, so that a tap which arrives twice does not undo itself. */
export function pickButtons(card: Card, positions: readonly number[], page: number, { buttons }: Texts): Keyboard {
  const picked = new Set(card.picked);
  const pages = inRows(positions, PER_PAGE);
  const ticks = (pages[page] ?? []).map((at) =>
    picked.has(at) ? button(card, `✅ ${at}`, "untick", at) : button(card, `⬜ ${at}`, "tick", at),
  );
  const turnTo = (other: number, label: (range: string) => string): Button[] => {
    const shown = pages[other];
    return shown ? [button(card, label(`${shown[0]}–${shown.at(-1)}`), "page", other)] : [];
  };
  const yes = picked.size > 0 ? [button(card, buttons.approvePicked(picked.size), "only", digestOfTicks(card))] : [];
  return [
    ...inRows(ticks, PER_ROW),
    [...turnTo(page - 1, (range) => `‹ ${range}`), ...turnTo(page + 1, (range) => `${range} ›`)],
    [button(card, buttons.tickAll, "all", page), button(card, buttons.untickAll, "none", page)],
    [...yes, button(card, buttons.back, "back")],
  ].filter((row) => row.length > 0);
}
