// An action as what it is. Every argument is on it, and the exact JSON is one tap away.
import type { JSX } from "preact";
import { WordDiff } from "../components/diff.js";
import { Covered } from "../components/folds.js";
import { Facts, Notice } from "../components/parts.js";
import { Block, Exact } from "../components/text.js";
import { texts } from "../settings.js";
import type { ActionPage, Field } from "../shapes.js";
import { argumentsOf, type Change, changesTo, linesIn, nameOf, readable, stringIn } from "./values.js";

/** A name that the model chose looks unlike a label of ours. */
export function Name({ name, label }: Pick<Field, "name" | "label">): JSX.Element {
  if (label) return <>{label}</>;
  return (
    <code class="name">
      <Exact text={nameOf(name)} />
    </code>
  );
}

function Value({ field: { name, json, localTime } }: { field: Field }): JSX.Element {
  // Only quotes can show a text that is empty or blank.
  const [text, lines] = [stringIn(json)?.trim() && stringIn(json), linesIn(json)];
  if (lines)
    return (
      <ul class="chips">
        {lines.map((line) => (
          <li>
            <Exact text={line} />
          </li>
        ))}
      </ul>
    );
  return (
    <>
      <Block text={text || json} class={!text ? "literal" : /subject|title/i.test(name) ? "strong" : ""} />
      {localTime && <small>{localTime}</small>}
    </>
  );
}

export function Changes({ changes }: { changes: Change[] }): JSX.Element | null {
  const changed = changes.filter(({ before, after }) => before !== after);
  if (changed.length === 0) return null;
  return (
    <div class="changes">
      <p class="caption">{texts.value.changes}</p>
      <Facts
        facts={changed.map((change) => [
          <Name {...change} />,
          <WordDiff before={readable(change.before)} after={readable(change.after)} />,
        ])}
      />
    </div>
  );
}

export function ActionBody({ action }: { action: ActionPage }): JSX.Element {
  const { kind, fields, amount, directory, files, warnings, tool, server, profile } = action;
  const t = texts.value;
  if (!fields) return <p class="muted">{t.erased}</p>;
  const isCommand = ({ name }: Field): boolean => kind === "command" && (name === "command" || name === "code");
  // The long parts come last, so that no recipient or attachment is lost below one.
  const isLong = (field: Field): boolean =>
    stringIn(field.json) !== undefined &&
    (isCommand(field) || (field.part === "text" && !/subject|title|summary|memo/i.test(field.name)));
  const [long, short] = [
    fields.filter(isLong),
    fields.filter((one) => !isLong(one) && !amount?.covers.includes(one.name)),
  ];
  return (
    <div class="action">
      {warnings.map((warning) => (
        <Notice tone="warn">{warning}</Notice>
      ))}
      <Changes changes={changesTo(action)} />
      {amount && <p class="amount">{amount.text}</p>}
      <Facts
        facts={[
          ...short.map((field) => [<Name {...field} />, <Value field={field} />] as const),
          [t.directory, directory && <Block text={directory} class="literal" />],
        ]}
      />
      {files.map((file) => (
        <p class="file">{file}</p>
      ))}
      {long.map((field) => (
        <div class={isCommand(field) ? "" : "letter"}>
          {(long.length > 1 || !(field.label || isCommand(field))) && (
            <p class="caption">
              <Name {...field} />
            </p>
          )}
          <Block text={readable(field.json)} class={isCommand(field) ? "code" : ""} />
        </div>
      ))}
      <details class="raw">
        <summary>{t.rawArguments}</summary>
        <p class="muted">
          <Exact text={t.callOf(tool, server, profile)} />
        </p>
        {/* It only repeats what is above. */}
        <Covered.Provider value={undefined}>
          <Block text={argumentsOf(fields, "\n  ")} class="code" />
        </Covered.Provider>
      </details>
    </div>
  );
}
