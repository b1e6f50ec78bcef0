// Zod reads this as the SDK builds its schemas. Compiling a parser for each costs more than a session's few messages save.
import { config } from "zod/v4/core";

config({ jitless: true });
