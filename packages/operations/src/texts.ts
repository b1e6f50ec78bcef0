// What the watchdog says to the owner. The English is also what `watch` prints and logs.
import { KEY_FIX } from "@hermes-action/host";
import { formatSpan } from "./format.js";

const SPAN_UNITS: Readonly<Record<string, string>> = { d: "日", h: "時間", min: "分", s: "秒" };
const span = (seconds: number): string =>
  formatSpan(seconds).replace(/ (\w+)/, (_, unit: string) => SPAN_UNITS[unit] ?? unit);

const en = {
  problem: (id: string) => `PROBLEM ${id}`,
  resolved: (id: string, seconds: number) => `RESOLVED ${id}, after ${formatSpan(seconds)}`,
  cameAndWent: (id: string, seconds: number) => `CAME AND WENT ${id}, after ${formatSpan(seconds)}`,
  was: (detail: string) => `It was: ${detail}`,
  now: (detail: string) => `Now: ${detail}`,
  /** For an error's own words, which are English. */
  fault: (detail: string) => detail,

  configKept: (fault: string) => `The watchdog goes on with the settings that it had. ${fault}`,
  configStops: (fault: string) => `Nothing else is watched, and no note is taken, until this is fixed. ${fault}`,
  profileMissing: (profile: string, home: string) =>
    `The profile ${profile} is missing: there is no ${home}.\nRun: hermes-action host apply`,
  plugin: (profile: string, state: string) =>
    `The hermes-action plugin of ${profile} is ${state}, so Hermes' TUI gets past the gates and no result is kept.\nRun: hermes-action host apply`,
  hermesSays: (words: string) => ` Hermes says: ${words}`,
  gatewayDown: (profile: string, reason: string, owner: string) =>
    `The gateway of ${profile} is not running, so its bot and cron jobs are not.${reason}\nStart it: hermes -p ${owner} gateway start`,
  botDown: (bot: { platform: string; profile: string; state: string; reason: string; owner: string }) =>
    `The ${bot.platform} bot of ${bot.profile} is not connected (${bot.state}).${bot.reason}\nCheck its token and the network, then: hermes -p ${bot.owner} gateway restart`,
  tickerStalled: (profile: string, seconds: number | undefined, owner: string) =>
    `The cron ticker of ${profile} has stalled: its gateway runs, but it ${seconds === undefined ? "has never ticked" : `last ticked ${formatSpan(seconds)} ago`}.\nRestart it: hermes -p ${owner} gateway restart`,
  cronJob: (name: string, profile: string) => `The cron job "${name}" of ${profile}`,
  cronFailed: (job: string, words: string) => `${job} failed: ${words}`,
  cronUndelivered: (job: string, words: string) => `${job} was not delivered: ${words}`,
  cronOverdue: (job: string, seconds: number) => `${job} is overdue: it was to run ${formatSpan(seconds)} ago.`,
  fallback: (profile: string, used: string, seconds: number, primary = "the primary provider") =>
    `A fallback provider is in use, which costs money: the last model call of ${profile} went to ${used}, ${formatSpan(seconds)} ago.\nCheck the login and the limits of ${primary}.`,
  switched: (profile: string, primary: string, fallback: string) =>
    `${primary} does not answer, so ${profile} has been switched to ${fallback}, which may cost money.\nIt goes back by itself. If this lasts, check the login and the limits of ${primary}.`,
  isOn: (profile: string, model: string) => `${profile} is on ${model}.`,
  chosenByHand: (profile: string) => `The model of ${profile} has been chosen by hand, and stays.`,
  modelDown: (profile: string, model: string, words: string) => `${model} does not answer for ${profile}: ${words}`,
  notSwitched: {
    none: "No other model that is allowed could take over. Check the network, the logins and the keys.",
    budget: "The budget stops the metered models. To let one take over: hermes-action budget raise USD",
    overruled: "The switch was undone by hand, so there is no other during this outage.",
  },
  cannotSwitch: (fault: string) => `An outage of a model cannot be dealt with. ${fault}`,
  banned: (sentence: string) => `${sentence} Remove it.`,
  offTailnet: (fault: string) => `Nothing reaches the host over the tailnet. ${fault}`,
  keyExpires: (days: number) =>
    `Tailscale's key expires ${days > 1 ? `in ${days} days` : "within two days"}, and the host then drops off the tailnet.\n${KEY_FIX}`,
  diskFree: (path: string, gb: string) => `The disk of ${path} has ${gb} GB free.`,
  diskFull: (path: string, gb: string, limit: number) =>
    `The disk of ${path} has ${gb} GB free; alerts.min_free_gb is ${limit}. Make room: Hermes' sessions and logs grow.`,

  step: (name: string, status: string) => `${name}: ${status}`,
  noStep: "no step is to blame",
  showRun: (id: string) => `See: hermes-action pipeline show ${id}`,
  pipelineFailed: (name: string, steps: string) => `The pipeline ${name} failed (${steps}).`,
  pipelineUndelivered: (name: string, target: string) => `The result of the pipeline ${name} did not reach ${target}.`,
  pipelineStuck: (name: string, seconds: number, steps: string) =>
    `The pipeline ${name} is stuck: no step has moved for ${formatSpan(seconds)} (${steps}).`,
  queueStuck: (seconds: number, log: string) =>
    `A job has waited for ${formatSpan(seconds)}, and none is running, although the worker was started.\nSee ${log}.`,
  cannotPoll: (fault: string) => `The approvals bot hears nothing, so taps and /stop do not arrive.\n${fault}`,
  noPipeline: (place: string, name: string) => `${place}: config.yaml has no pipeline "${name}".`,
  cannotStart: (name: string, fault: string) => `The pipeline ${name} cannot be started. ${fault}`,

  noVault: (path: string) => `The vault ${path} does not exist.\nCheck vault.path, and that it is mounted.`,
  vaultHangs: (path: string) =>
    `The vault ${path} does not answer.\nCheck its sync or mount. A Mac may be asking at its screen whether Node may use it: allow that, or give Node Full Disk Access.`,
  noInbox: (path: string) =>
    `The inbox ${path} does not exist.\nCheck that the vault is mounted, or create the folder.`,
  inboxIsOutbox: (place: string) => `${place}: The inbox and the outbox are one folder, so answers would be run.`,
  inboxIsResults: (place: string) => `${place}: The inbox is the folder of vault.results, so results would be run.`,
  noteKept: (fault: string) => `A note cannot be answered, and is kept until it can. ${fault}`,

  unsettled: (skill: string, profile: string, fault: string) =>
    `The change to ${skill} of ${profile} cannot be settled. ${fault}`,
  skillChanged: (skill: string, profile: string, undo: string) =>
    `The skill ${skill} of ${profile} has been changed.\nTo undo it: ${undo}`,
  notImproved: (skill: string, profile: string, reason: string) =>
    `${skill ? `The skill ${skill} of ${profile} was not` : "No skill was"} improved. ${reason}`,
  output: (path: string) => `The output: ${path}`,

  restIn: (path: string): string => `It is too long to be sent whole. All of it is on the host, in ${path}`,
  relayed: (profile: string, job: string) => `${profile} writes, in its scheduled job "${job}":`,
  brief: "Daily brief",
  nextBrief: (time: string) => `The next brief is due ${time}. If it does not come, the host is down.`,
  auditBroken: (head: string | undefined) =>
    `The audit log is NOT intact. Run: hermes-action audit verify${head ? ` --head ${head}` : ""}`,
  auditUnreadable: "The audit log cannot be read. Run: hermes-action audit verify",
  noBrief: (fault: string) => `The daily brief cannot be made. It follows once it can. ${fault}`,
};

const STATES: Readonly<Record<string, string>> = {
  queued: "実行待ち",
  running: "実行中",
  failed: "失敗",
  timed_out: "時間切れ",
  interrupted: "中断",
  expired: "期限切れ",
  cancelled: "キャンセル",
};

const ja: typeof en = {
  problem: (id) => `【異常】${id}`,
  resolved: (id, seconds) => `【復旧】${id}（発生から${span(seconds)}）`,
  cameAndWent: (id, seconds) => `【発生後に復旧】${id}（発生から${span(seconds)}）`,
  was: (detail) => `発生時：${detail}`,
  now: (detail) => `現在：${detail}`,
  fault: (detail) => `点検中にエラーが発生しました。詳細：${detail}`,

  configKept: (fault) => `設定に誤りがあるため、直前の設定で監視を続けます。詳細：${fault}`,
  configStops: (fault) =>
    `設定に誤りがあります。修正されるまで、ほかの監視とノートの受け付けは止まります。詳細：${fault}`,
  profileMissing: (profile, home) =>
    `プロファイル ${profile} が見つかりません（${home} がありません）。\n対処：hermes-action host apply`,
  plugin: (profile, state) =>
    `${profile} の hermes-action プラグインが使えません（${state}）。Hermes の TUI がゲートを通らず、結果も記録されません。\n対処：hermes-action host apply`,
  hermesSays: (words) => `Hermes からの報告：${words}`,
  gatewayDown: (profile, reason, owner) =>
    `${profile} のゲートウェイが停止しているため、ボットと定期実行も動いていません。${reason}\n起動するには：hermes -p ${owner} gateway start`,
  botDown: ({ platform, profile, state, reason, owner }) =>
    `${profile} の ${platform} ボットが接続されていません（${state}）。${reason}\nトークンとネットワークを確認してから再起動してください：hermes -p ${owner} gateway restart`,
  tickerStalled: (profile, seconds, owner) =>
    `${profile} のスケジューラーが止まっています。ゲートウェイは起動していますが、${seconds === undefined ? "一度も動作していません" : `最後の動作は${span(seconds)}前です`}。\n再起動するには：hermes -p ${owner} gateway restart`,
  cronJob: (name, profile) => `${profile} の定期実行「${name}」`,
  cronFailed: (job, words) => `${job}が失敗しました：${words}`,
  cronUndelivered: (job, words) => `${job}の結果を配信できませんでした：${words}`,
  cronOverdue: (job, seconds) => `${job}が予定より${span(seconds)}遅れています。`,
  fallback: (profile, used, seconds, primary = "通常のプロバイダー") =>
    `予備のプロバイダーが使われており、費用が発生しています。${profile} は${span(seconds)}前に ${used} を呼び出しました。\n${primary} のログイン状態と利用上限を確認してください。`,
  switched: (profile, primary, fallback) =>
    `${primary} が応答しないため、${profile} を ${fallback} に切り替えました。費用が発生する場合があります。\n復旧後は自動で戻ります。長引く場合は、${primary} のログイン状態と利用上限を確認してください。`,
  isOn: (profile, model) => `${profile} は ${model} を使用しています。`,
  chosenByHand: (profile) => `${profile} のモデルは手動で指定されたため、そのままにします。`,
  modelDown: (profile, model, words) => `${profile} で ${model} が応答しません：${words}`,
  notSwitched: {
    none: "代わりに使えるモデルがありません。ネットワーク、ログイン状態、API キーを確認してください。",
    budget:
      "予算の上限に達しているため、従量課金のモデルには切り替えません。切り替えるには：hermes-action budget raise 金額（USD）",
    overruled: "切り替えが手動で戻されたため、この障害の間は再度切り替えません。",
  },
  cannotSwitch: (fault) => `モデルの障害に対処できません。詳細：${fault}`,
  banned: (sentence) => `禁止されているプロバイダーの設定があります。削除してください。詳細：${sentence}`,
  offTailnet: (fault) => `Tailscale 経由でホストに接続できません。詳細：${fault}`,
  keyExpires: (days) =>
    `Tailscale のキーが${days > 1 ? `あと${days}日で` : "2日以内に"}失効し、ホストに接続できなくなります。\nhttps://login.tailscale.com/admin/machines でこのマシンのメニューを開き、「Disable key expiry」を選んでください。`,
  diskFree: (path, gb) => `${path} のディスクの空きは ${gb} GB です。`,
  diskFull: (path, gb, limit) =>
    `${path} のディスクの空きが ${gb} GB しかありません（alerts.min_free_gb は ${limit}）。Hermes のセッションとログは増え続けるため、空きを確保してください。`,

  step: (name, status) => `${name}：${STATES[status] ?? status}`,
  noStep: "該当するステップなし",
  showRun: (id) => `詳細：hermes-action pipeline show ${id}`,
  pipelineFailed: (name, steps) => `パイプライン ${name} が失敗しました（${steps}）。`,
  pipelineUndelivered: (name, target) => `パイプライン ${name} の結果を ${target} に届けられませんでした。`,
  pipelineStuck: (name, seconds, steps) =>
    `パイプライン ${name} が止まっています。どのステップも進まないまま${span(seconds)}が経過しました（${steps}）。`,
  queueStuck: (seconds, log) =>
    `ワーカーを起動しましたが、ジョブが実行されないまま${span(seconds)}が経過しました。\n${log} を確認してください。`,
  cannotPoll: (fault) => `承認用のボットがメッセージを受信できません。タップも /stop も届きません。\n詳細：${fault}`,
  noPipeline: (place, name) => `${place}：config.yaml にパイプライン「${name}」がありません。`,
  cannotStart: (name, fault) => `パイプライン ${name} を開始できません。詳細：${fault}`,

  noVault: (path) => `保管庫 ${path} がありません。\nvault.path の設定と、マウントされているかを確認してください。`,
  vaultHangs: (path) =>
    `保管庫 ${path} が応答しません。\n同期やマウントの状態を確認してください。Mac では、Node のアクセスを許可するかどうかの確認が画面に出ていることがあります。許可するか、Node にフルディスクアクセスを与えてください。`,
  noInbox: (path) =>
    `受信フォルダー ${path} がありません。\n保管庫がマウントされているか確認するか、フォルダーを作成してください。`,
  inboxIsOutbox: (place) =>
    `${place}：受信フォルダーと送信フォルダーが同じため、回答が依頼として実行されてしまいます。`,
  inboxIsResults: (place) =>
    `${place}：受信フォルダーが vault.results と同じため、結果が依頼として実行されてしまいます。`,
  noteKept: (fault) => `回答できないノートがあります。回答できるまで保持します。詳細：${fault}`,

  unsettled: (skill, profile, fault) => `${profile} のスキル ${skill} の変更を確定できません。詳細：${fault}`,
  skillChanged: (skill, profile, undo) => `${profile} のスキル ${skill} を変更しました。\n元に戻すには：${undo}`,
  notImproved: (skill, profile, reason) =>
    `${skill ? `${profile} のスキル ${skill} ` : "スキル"}は改善されませんでした。理由：${reason}`,
  output: (path) => `出力：${path}`,

  restIn: (path) => `長すぎるため、すべては送れません。全文はホストの ${path} にあります。`,
  relayed: (profile, job) => `${profile} の定期ジョブ「${job}」からの報告：`,
  brief: "日報",
  nextBrief: (time) => `次回の日報は ${time} の予定です。届かない場合は、ホストが停止しています。`,
  auditBroken: (head) =>
    `監査ログに改変または欠落があります。確認するには：hermes-action audit verify${head ? ` --head ${head}` : ""}`,
  auditUnreadable: "監査ログを読み取れません。確認するには：hermes-action audit verify",
  noBrief: (fault) => `日報を作成できません。作成でき次第お送りします。詳細：${fault}`,
};

export type Texts = typeof en;
export const TEXTS = { en, ja };
