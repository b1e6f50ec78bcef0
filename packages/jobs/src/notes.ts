import type { Database } from "./db/database.js";
import { Documents } from "./db/documents.js";
import { NoteRecord } from "./records/operations.js";

/** The notes that the inbox has taken. */
export class Notes extends Documents<NoteRecord> {
  constructor(db: Database) {
    super(db, "notes", NoteRecord);
  }

  /** Only ever grows, so a copy of it outside the store shows when the store has been lost or set back. */
  revision(): number {
    return Number(this.db.value("SELECT revision FROM notesRevision"));
  }

  /** Call it in the transaction that changes a note. */
  nextRevision(): void {
    this.db.all("UPDATE notesRevision SET revision = revision + 1");
  }
}
