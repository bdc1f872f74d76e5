// What the page is given. Images and videos are relative URLs, unset for a file that is not there.
import type { digest, outcome, record, review } from '../wasm/operations.generated.js';

export interface PageData extends Standing {
  /** Ticks and the filter are remembered under this. */
  identity: string;
  /** What was compared, where it is not a run. */
  title?: string;
  problems: string[];
  recordings: Recording[];
  /** Left out where there is nothing to accept. */
  accepting?: Accepting;
}

/** The part that changes when a snapshot is accepted. */
export interface Standing {
  outline: digest.Outline;
  snapshots: Snapshot[];
}

export interface Snapshot
  extends Pick<outcome.Snapshot, 'name' | 'causes' | 'details' | 'marks' | 'change'>,
    Partial<Pick<outcome.Snapshot, 'test' | 'baseline' | 'masks' | 'withinBudget' | 'selector'>>,
    Pick<outcome.Snapshot, 'refusal' | 'accepted'> {
  state: string;
  note?: string;
  /** Set if `accept` would write it. */
  acceptable?: boolean;
  /** Set if this server accepted it: which press of Accept did, counting from 1. */
  batch?: number;
  images: Images;
}

export interface Images {
  /** For a page that never held still, this is the previous capture. */
  expected?: string;
  actual?: string;
  diff?: string;
}

export interface Recording extends record.Recording, review.Recording {
  title: string;
  url: string | undefined;
}

export interface Accepting extends Pick<review.Review, 'accept' | 'program' | 'set'> {
  /** Where to run the command: the whole path, and the path from the top of the checkout. */
  folder: string;
  folderInCheckout: string;
  /** Left out for a page that is served. */
  written?: Written;
}

export interface Written {
  href: string;
  /** The results folders as relative URLs, if they are all inside the page's folder and so move with it. */
  results?: string[];
}

/** The server's answer to Accept and to Undo. */
export interface Decided extends Standing {
  done: number;
  refused: { name: string; reason: string }[];
}
