// Small parts that every screen uses.
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Refusal } from "../api.js";
import type { Query } from "../live.js";
import { Link } from "../router.js";
import { texts } from "../settings.js";
import type { State } from "../shapes.js";
import { Icon, type IconName } from "./icon.js";
import { Plain } from "./text.js";

export type Tone = "good" | "bad" | "warn" | "busy" | "quiet";

interface Parent {
  children?: ComponentChildren;
}

const SETTLE_MS = 400;

const TONES: Readonly<Partial<Record<State, Tone>>> = {
  ...{ done: "good", succeeded: "good", approved: "good" },
  ...{ failed: "bad", timed_out: "bad", interrupted: "bad", unknown: "warn" },
  ...{ started: "busy", running: "busy", awaiting_approval: "busy", proposed: "busy" },
};
export const toneOf = (state: State): Tone => TONES[state] ?? "quiet";

/** A job that ended because the owner said no, or said nothing, has not gone wrong. */
export function stateOf({ status, reason }: { status: State; reason?: string }): State {
  return reason === "action_rejected" ? "declined" : reason === "approval_expired" ? "expired" : status;
}

export function Pill({ tone, children }: Parent & { tone: Tone }): JSX.Element {
  return <span class={`pill ${tone}`}>{children}</span>;
}

export function Status({ state }: { state: State }): JSX.Element {
  return <Pill tone={toneOf(state)}>{texts.value.states[state]}</Pill>;
}

export function Notice({ tone, children }: Parent & { tone: Tone }): JSX.Element {
  return (
    <div class={`notice ${tone}`}>
      {tone !== "quiet" && <Icon name={tone === "good" ? "check" : tone === "busy" ? "activity" : "warning"} />}
      <div>{children}</div>
    </div>
  );
}

/** A notice that may hold somebody else's words. */
export function PlainNotice({ tone, text }: { tone: Tone; text: string }): JSX.Element {
  return (
    <Notice tone={tone}>
      <Plain text={text} />
    </Notice>
  );
}

/** Our own words for the code where we have them, and the host's, which name the fix. */
export function Failure({ error }: { error?: Refusal }): JSX.Element | null {
  if (!error) return null;
  const known: Record<string, string | undefined> = texts.value.errors;
  return (
    <div role="alert">
      <Notice tone="bad">
        <strong>{known[error.code] ?? texts.value.refused}</strong>{" "}
        <span lang="en">
          <Plain text={error.message} />
        </span>
      </Notice>
    </div>
  );
}

export function Loaded<T>({ query, children }: { query: Query<T>; children(data: T): ComponentChildren }): JSX.Element {
  if (query.data !== undefined) return <>{children(query.data)}</>;
  return query.error ? <Failure error={query.error} /> : <p class="loading">{texts.value.loading}</p>;
}

/** It takes the focus, so that a screen reader tells of the new page. */
export function Heading({ children, back }: Parent & { back?: [to: string, label: string] }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus({ preventScroll: true }), []);
  return (
    <>
      {back && (
        <Link to={back[0]} class="back">
          <Icon name="back" />
          {back[1]}
        </Link>
      )}
      <h1 ref={heading} tabIndex={-1}>
        {children}
      </h1>
    </>
  );
}

export function Section({ title, children }: Parent & { title: string }): JSX.Element {
  return (
    <section class="section">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Empty({ icon, title, children }: Parent & { icon: IconName; title: string }): JSX.Element {
  return (
    <div class="empty">
      <Icon name={icon} />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** A value that is not there leaves out its line. */
export function Facts({
  facts,
}: {
  facts: readonly (readonly [label: ComponentChildren, value: ComponentChildren])[];
}): JSX.Element {
  return (
    <dl class="facts">
      {facts.map(
        ([label, value]) =>
          value && (
            <div>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

export function Meter({ label, value, limit }: { label: string; value: number; limit: number }): JSX.Element {
  const share = limit > 0 ? Math.min(1, value / limit) : 1;
  return <progress class={share >= 0.9 ? "full" : ""} aria-label={label} value={share} />;
}

export function Dialog({ title, onClose, children }: Parent & { title: string; onClose(): void }): JSX.Element {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => opener instanceof HTMLElement && opener.focus();
  }, []);
  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={onClose}>
      <h2 id={id} class="dialog-title">
        {title}
      </h2>
      {children}
    </dialog>
  );
}

interface ButtonProps extends Parent {
  /** Without it, the button submits its form. */
  onClick?(): void;
  kind?: "primary" | "danger" | "small";
  disabled?: boolean;
  label?: string;
}

/** The second half of a double click, or a tap meant for what was here before, must not be a yes. */
export function YesButton({ onClick, disabled, children }: ButtonProps & { onClick(): void }): JSX.Element {
  const [isSettled, setSettled] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(true), SETTLE_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <button
      type="button"
      class="button primary"
      disabled={disabled || !isSettled}
      onClick={({ detail }) => detail < 2 && onClick()}
    >
      {children}
    </button>
  );
}

export function Button({ kind, label, ...rest }: ButtonProps): JSX.Element {
  return (
    <button type={rest.onClick ? "button" : "submit"} class={`button ${kind ?? ""}`} aria-label={label} {...rest} />
  );
}
