import type { Table } from "../table.js";
import bridge from "./bridge.json" with { type: "json" };
import calendar from "./calendar.json" with { type: "json" };
import drive from "./drive.json" with { type: "json" };
import filesystem from "./filesystem.json" with { type: "json" };
import github from "./github.json" with { type: "json" };
import gmail from "./gmail.json" with { type: "json" };
import notion from "./notion.json" with { type: "json" };
import playwright from "./playwright.json" with { type: "json" };
import slack from "./slack.json" with { type: "json" };
import slackKorotovsky from "./slack-korotovsky.json" with { type: "json" };
import stripe from "./stripe.json" with { type: "json" };

export interface Server extends Table {
  /** What people call it in Hermes' config, in lower case with hyphens. */
  names: readonly string[];
  /** Where the names of its tools were taken from. */
  source: { package: string; version: string; method: string };
  /** Our own server: what its tools start needs its own yes, so they pass although it marks them as acting. */
  governed?: boolean;
}

export const CATALOGUE: readonly Server[] = [
  bridge,
  calendar,
  drive,
  filesystem,
  github,
  gmail,
  notion,
  playwright,
  slack,
  slackKorotovsky,
  stripe,
];
