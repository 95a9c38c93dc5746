import type { SyncTimes } from "../../client/own_pack";
import type { Tuning } from "./speakers";
import { store, stored } from "./storage";

const key = "gestura-studio";
const version = 1;

export interface Draft {
  /** Is only read, and then moves in among the kept scripts. */
  script: string;
  dials: Partial<Record<string, number>>;
  comparison: string;
  screenplay: string;
  /** The rig that was chosen for each name of a screenplay. */
  cast: Partial<Record<string, string>>;
  speaker: Tuning;
  trails: boolean;
  /** By motion. One of another `duration` has been learned anew since. */
  unsavedSync: Partial<Record<string, { duration: number; times: SyncTimes }>>;
}

/** What was kept in this browser for this server's address. */
export function savedDraft(): Partial<Draft> {
  const saved = stored("localStorage", key) as Partial<Draft & { version: number }> | undefined;
  return saved?.version === version ? saved : {};
}

export function saveDraft(changes: Partial<Draft>): void {
  store("localStorage", key, { ...savedDraft(), ...changes, version });
}
