import { RISKS, type Risk } from "@hermes-action/base";

// Labels inform the approver and decide nothing, so a miss or a false alarm is harmless. Gaps are bounded to keep
// matching linear on long requests.
const SIGNS: Readonly<Record<Risk, readonly RegExp[]>> = {
  publish_external: [
    /\b(publish(es|ed|ing)?|(re)?tweet(s|ed|ing)?|post(s|ed|ing)?(?!-)|deploy(s|ed|ing)?|go live)\b/,
    /公開|投稿|ツイート|ポスト|配信|掲載|デプロイ/,
  ],
  send_message: [
    /\b(dm|sms|notify|message (the|him|her|them|everyone|all))\b/,
    /\b(send|reply|forward|post)\w{0,3}\b.{0,60}\b(messages?|slack|telegram|discord|whatsapp|teams)\b/,
    /(メッセージ|チャット|slack|telegram|discord|line|dm).{0,20}(送|返信|連絡|投稿)|通知|連絡して/,
  ],
  send_email: [
    /\b(send|reply|forward|answer)\w{0,3}\b.{0,60}\b(e-?mails?|mails?|gmail|newsletters?)\b/,
    /(^|[.!?\n] ?|\b(and|then|please) )e-?mail \w/,
    /(メール|メルマガ|gmail).{0,20}(送|返信|配信|出して)|メールして/,
  ],
  delete: [
    /\b(delet(e[sd]?|ing)|remov(e[sd]?|ing)|eras(e[sd]?|ing)|destroy|wipe|purge|drop (table|database)|rm -)/,
    /削除|消去|消して|破棄|抹消/,
  ],
  payment: [
    /\b(pay(s|ing|ments?|outs?)?|purchas(e|ing)|buy|refund(s|ed|ing)?|charge|transfer (money|funds))\b/,
    /支払|決済|購入|送金|振り?込|返金|課金/,
  ],
  git_push: [
    /\b(git push|force[- ]push|push\b.{0,40}\b(branch|commits?|origin|main|master|remote|github|tags?))\b/,
    /プッシュ(?!通知)|push ?(して|する)/,
  ],
  credential_change: [
    /\b(rotate|reset|change|revoke|regenerate|update)\b.{0,40}\b(passwords?|tokens?|keys?|credentials?|secrets?)\b/,
    /(パスワード|トークン|キー|認証情報|鍵).{0,12}(変更|変えて|更新|再発行|リセット|無効|ローテ)/,
  ],
};

const isAscii = (text: string): boolean => Buffer.byteLength(text) === text.length;

export function detectRisks(request: string): Risk[] {
  // NFKC folds full-width letters and half-width kana, which Japanese keyboards produce.
  const text = request.normalize("NFKC").toLowerCase();
  // A pattern is compiled on first use, and each match of a Japanese one holds a character beyond ASCII.
  const isPlain = isAscii(text);
  const canMatch = (sign: RegExp): boolean => !isPlain || isAscii(sign.source);
  return RISKS.filter((risk) => SIGNS[risk].some((sign) => canMatch(sign) && sign.test(text)));
}
