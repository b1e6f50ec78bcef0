// The words around a card, and of what follows it.
import type { JobRecord } from "@hermes-action/jobs";

const actions = (count: number): string => (count === 1 ? "1 action" : `${count} actions`);

const en = {
  approval: (id: string): string => `Approval ${id}`,
  replies: {
    substitute: '"old -> new" to replace words',
    set: (_names: readonly string[]): string => '"set 1.NAME=VALUE" to change an argument',
    revise: "a note to have Hermes revise it",
  },
  replyLead: "Reply with ",
  replyWays: (ways: readonly string[]): string => `${ways.join(", or ")}.`,
  besides: "Not part of this yes:",
  shortened: "(Shortened. A yes covers nothing of this part.)",
  onlySummary: (count: number): string =>
    `This is only a summary. A yes covers the ${actions(count)} in the file above; read it before you approve.`,
  onlyStart: "This is only the start. The whole of it is in the file above; read it before you approve.",

  decider: (principal: string, channel: string): string => `${principal} (${channel})`,
  edited: (by: string, next: string): string => `EDITED by ${by}. Approval ${next} takes its place.`,
  sentBack: (by: string): string => `SENT BACK for revision by ${by}.`,
  expired: "EXPIRED. None of this was done.",
  withdrawn: "WITHDRAWN. None of this was done.",
  rejected: (by: string): string => `REJECTED by ${by}.`,
  approved: (by: string, only?: string): string => `APPROVED by ${by}${only ? `, only ${only}` : ""}.`,

  asks: {
    calls: (count: number): string => `make ${actions(count)}`,
    task: (preset: string): string => `work on an open-ended task with the preset ${preset}`,
    command: "run a dangerous command",
    skill: (name: string): string => `change the skill ${name}`,
  },
  slack: (who: string, what: string, isAgain: boolean, risks: string, command: string): string =>
    `${who} waits ${isAgain ? "again " : ""}for an approval to ${what}. ${risks && `Risks: ${risks}. `}To decide: ${command}`,

  done: (done: number, count: number): string => `${done} of ${actions(count)} done.`,
  job: (id: string, status: JobRecord["status"]): string =>
    status === "awaiting_approval"
      ? `Job ${id} has actions that are still open.`
      : `Job ${id} ${status === "succeeded" ? "has finished" : `ended as ${status}`}.`,
  noReceipts: "It has no receipt for any action.",
  notRevised: (id: string): string => `Approval ${id} was NOT revised. Its card still counts, as it was.`,
  answerCut: "The answer was too long, so its end is lost.",
  goesOn: "Hermes goes on from these results.",
  answer: "Hermes says, which proves nothing:",
  rest: (command: string): string => `The rest: ${command}`,
  commandAllowed: "Hermes was told that it may run the command. It does not report what came of it.",
  commandNotRun: "Hermes had stopped waiting, so the command was NOT run.",
  answerInFile: "The answer is in the file above.",
  allInFile: "All of this is in the file above.",
  restOfResult: (command: string): string => `This is only the start. The rest: ${command}`,
};

const JOB_STATES: Readonly<Record<JobRecord["status"], string>> = {
  queued: "は順番待ちです",
  running: "は実行中です",
  awaiting_approval: "には未処理の操作があります",
  succeeded: "が完了しました",
  failed: "は失敗しました",
  timed_out: "は時間切れで終了しました",
  cancelled: "は中止されました",
  interrupted: "は途中で中断されました",
};

const ja: typeof en = {
  approval: (id) => `承認依頼 ${id}`,
  replies: {
    substitute: "語句の置き換え：火曜 -> 木曜",
    // The card has Japanese labels, which do not give the names away.
    set: (names) => `項目の変更：set 1.項目名=値${names.length > 0 ? `（${names.join("、")} など）` : ""}`,
    revise: "やり直し：Hermes への指示をそのまま書く",
  },
  replyLead: "返信で修正できます。",
  replyWays: (ways) => ["", ...ways].join("\n・"),
  besides: "今回の承認に含まれない操作：",
  shortened: "（以下省略。この部分は承認の対象外です。）",
  onlySummary: (count) =>
    `これは要約です。承認の対象は上のファイルにある${count}件の操作です。読んでから承認してください。`,
  onlyStart: "これは冒頭のみです。全文は上のファイルにあります。読んでから承認してください。",

  decider: (principal, channel) => (principal.startsWith(`${channel}:`) ? principal : `${principal}、${channel}`),
  edited: (by, next) => `【修正済み】新しい承認依頼は ${next} です（${by}）。`,
  sentBack: (by) => `【差し戻し】Hermes がやり直します（${by}）。`,
  expired: "【期限切れ】何も実行していません。",
  withdrawn: "【取り下げ】何も実行していません。",
  rejected: (by) => `【却下】（${by}）`,
  approved: (by, only) => `【承認】${only ? `${only} 番のみ` : ""}（${by}）`,

  asks: {
    calls: (count) => `${count}件の操作`,
    task: (preset) => `おまかせ作業（プリセット ${preset}）`,
    command: "危険なコマンドの実行",
    skill: (name) => `スキル ${name} の変更`,
  },
  slack: (who, what, isAgain, risks, command) =>
    `${who} が${what}の承認を${isAgain ? "あらためて" : ""}待っています。${risks && `注意点：${risks}。`}承認するには：${command}`,

  done: (done, count) => `${count}件中${done}件が完了しました。`,
  job: (id, status) => `ジョブ ${id} ${JOB_STATES[status]}。`,
  noReceipts: "操作の実行記録はありません。",
  notRevised: (id) => `承認依頼 ${id} は修正されませんでした。元のカードはそのまま有効です。`,
  answerCut: "回答が長すぎたため、末尾が失われています。",
  goesOn: "Hermes はこの結果をもとに作業を続けます。",
  answer: "Hermes の報告（実行の証拠にはなりません）：",
  rest: (command) => `続き：${command}`,
  commandAllowed: "コマンドの実行許可を Hermes に伝えました。結果は報告されません。",
  commandNotRun: "Hermes がすでに待機をやめていたため、コマンドは実行されていません。",
  answerInFile: "回答は上のファイルにあります。",
  allInFile: "全文は上のファイルにあります。",
  restOfResult: (command) => `これは冒頭のみです。続き：${command}`,
};

export const CARD_TEXTS = { en, ja };
