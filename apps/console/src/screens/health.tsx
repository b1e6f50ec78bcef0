import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { call, signedCall } from "../api.js";
import { Select } from "../components/inputs.js";
import { Button, Dialog, Failure, Heading, Loaded, Notice, Pill, PlainNotice, Section } from "../components/parts.js";
import { Block, Plain } from "../components/text.js";
import { fromNow, moment } from "../format.js";
import { useTask } from "../hooks.js";
import { useQuery } from "../live.js";
import { chosenLanguage, chosenTheme, language, overview, texts, withHostFix } from "../settings.js";

function Item({
  title,
  details,
  children,
}: {
  title: string;
  details: (string | false | undefined)[];
  children?: ComponentChildren;
}): JSX.Element {
  return (
    <li class="row wraps">
      <span class="row-text">
        <span class="row-title">
          <Plain text={title} />
        </span>
        <span class="row-details">
          <Plain text={details.filter(Boolean).join(" · ")} />
        </span>
      </span>
      {children}
    </li>
  );
}

function Host(): JSX.Element {
  const t = texts.value.health;
  return (
    <Loaded query={useQuery("console.health", { language: language.value }, { keep: true, restMs: 3000 })}>
      {({ isWatched, problems, profiles }) => {
        const servers = [...new Set(profiles.flatMap((profile) => profile.servers))].sort();
        const usersOf = (server: string): string[] =>
          profiles.flatMap((one) => (one.servers.includes(server) ? one.name : []));
        return (
          <>
            {!isWatched && <Notice tone="quiet">{withHostFix(t.unwatched)}</Notice>}
            {isWatched && problems.length === 0 && <Notice tone="good">{t.allWell}</Notice>}
            {problems.map(({ id, text, since }) => (
              <Notice key={id} tone="warn">
                <Block text={text} as={Plain} />
                <small>{t.began(fromNow(since))}</small>
              </Notice>
            ))}
            <Section title={t.profiles}>
              <ul class="card rows">
                {profiles.map(({ name, isGoverned, hasGateway, fault }) => (
                  <Item
                    title={name}
                    details={[fault ?? (hasGateway ? t.gatewayUp : t.gatewayDown), !isGoverned && t.ungoverned]}
                  >
                    <Pill tone={isGoverned ? "good" : "warn"}>{isGoverned ? t.gated : t.notGated}</Pill>
                  </Item>
                ))}
              </ul>
            </Section>
            <Section title={t.servers}>
              {servers.length === 0 ? (
                <p class="muted">{withHostFix(t.noServers)}</p>
              ) : (
                <ul class="card rows">
                  {servers.map((server) => (
                    <Item title={server} details={[t.usedBy(usersOf(server))]} />
                  ))}
                </ul>
              )}
            </Section>
          </>
        );
      }}
    </Loaded>
  );
}

function Schedules(): JSX.Element {
  const [t, task] = [texts.value.health, useTask()];
  const query = useQuery("schedules.list", {});
  const { schedules = [], unreadable = [] } = query.data ?? {};
  const toggle = (id: string, paused: boolean): void =>
    task.run(() => (paused ? signedCall("schedules.resume", { id }) : call("schedules.pause", { id })));
  return (
    <Section title={t.schedules}>
      {unreadable.map(({ profile, reason }) => (
        <PlainNotice tone="warn" text={`${profile}: ${reason}`} />
      ))}
      <Failure error={task.error} />
      {schedules.length === 0 ? (
        <Loaded query={query}>
          {() => unreadable.length === 0 && <p class="muted">{withHostFix(t.noSchedules)}</p>}
        </Loaded>
      ) : (
        <ul class="card rows">
          {schedules.map(({ id, name, profile, paused, nextRunAt, lastResult = "ok" }) => (
            <Item key={id} title={name} details={[profile, paused ? t.paused : nextRunAt && t.next(moment(nextRunAt))]}>
              {lastResult !== "ok" && <Pill tone="bad">{t.results[lastResult]}</Pill>}
              <Button
                kind="small"
                label={(paused ? t.resumeNamed : t.pauseNamed)(name)}
                disabled={task.isBusy}
                onClick={() => toggle(id, paused)}
              >
                {paused ? texts.value.pause.resume : texts.value.pause.button}
              </Button>
            </Item>
          ))}
        </ul>
      )}
    </Section>
  );
}

function Devices(): JSX.Element {
  const [t, task] = [texts.value.health, useTask()];
  const [chosen, choose] = useState<string>();
  const { data = [], error } = useQuery("devices.list", {});
  const active = data.filter(({ status }) => status === "active");
  const revoke = (name: string): void => task.run(() => call("devices.revoke", { name }).then(() => choose(undefined)));
  return (
    <Section title={t.devices}>
      <ul class="card rows">
        {active.map(({ name, principal, hasPasskey, seenAt }) => (
          <Item
            key={principal}
            title={name}
            details={[
              principal === overview.value?.me ? t.thisDevice : t.seen(fromNow(seenAt)),
              hasPasskey ? t.passkey : t.noPasskey,
            ]}
          >
            <Button kind="small" label={t.revokeNamed(name)} onClick={() => choose(name)}>
              {t.revoke}
            </Button>
          </Item>
        ))}
      </ul>
      <Failure error={error} />
      <p class="muted">{t.howToPair}</p>
      {chosen && (
        <Dialog title={t.revokeNamed(chosen)} onClose={() => choose(undefined)}>
          <div class="form">
            <p>{t.revokeHelp}</p>
            <Failure error={task.error} />
            <div class="buttons">
              <Button onClick={() => choose(undefined)}>{texts.value.cancel}</Button>
              <Button kind="danger" disabled={task.isBusy} onClick={() => revoke(chosen)}>
                {t.revoke}
              </Button>
            </div>
          </div>
        </Dialog>
      )}
    </Section>
  );
}

export function Health(): JSX.Element {
  const t = texts.value.health;
  const bound = (choice: typeof chosenTheme) => ({
    value: choice.value,
    onValue(value: string) {
      choice.value = value;
    },
  });
  return (
    <div class="page stack">
      <Heading>{texts.value.nav.health}</Heading>
      <Host />
      <Schedules />
      <Devices />
      <Section title={t.display}>
        <div class="card padded pair">
          <Select
            label={t.language}
            options={[
              ["", t.automatic],
              ["en", "English"],
              ["ja", "日本語"],
            ]}
            {...bound(chosenLanguage)}
          />
          <Select
            label={t.theme}
            options={[
              ["", t.automatic],
              ["light", t.light],
              ["dark", t.dark],
            ]}
            {...bound(chosenTheme)}
          />
        </div>
      </Section>
    </div>
  );
}
