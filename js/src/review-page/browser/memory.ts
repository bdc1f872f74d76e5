// What outlasts a reload or Back. It is kept by run, so that a tick never passes to another run's image.
const KEY = 'stepglass-review';
const KEPT_RUNS = 10;

export type Tab = 'snapshots' | 'recordings';

export interface Memory {
  tab: Tab;
  filter: string;
  /** The cause whose snapshots are listed. */
  cause?: string;
  /** The open item of each tab, and the ticked snapshots, as indexes into the page's data. */
  opened: Partial<Record<Tab, number>>;
  ticked: number[];
  tickedCauses: string[];
}

/** A browser may refuse storage. The page then works, and forgets. */
function recallAll(): Record<string, Memory> {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? '{}');
  } catch {
    return {};
  }
}

export const recall = (identity: string): Memory | undefined => recallAll()[identity];

export function remember(identity: string, memory: Memory): void {
  const others = Object.entries(recallAll()).filter(([other]) => other !== identity);
  try {
    localStorage.setItem(
      KEY,
      JSON.stringify({ ...Object.fromEntries(others.slice(1 - KEPT_RUNS)), [identity]: memory }),
    );
  } catch {}
}
