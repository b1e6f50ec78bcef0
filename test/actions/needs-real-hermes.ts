import { beforeEach } from "vitest";

beforeEach(({ skip }) => skip(!process.env.HERMES_REAL, "Set HERMES_REAL to the path of a real Hermes."));
