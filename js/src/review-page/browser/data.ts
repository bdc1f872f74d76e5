import type { outcome, record, review } from '../../wasm/operations.generated.js';

/** What `show` writes into the page. Images and videos are relative URLs, unset for a file that is not there. */
export interface PageData {
  selector: string;
  command: string;
  program: string;
  /** Where the page was written. */
  href: string;
  problems: string[];
  groups: Group[];
  recordings: Recording[];
}

export interface Group {
  title: string;
  selector: string;
  entries: Snapshot[];
}

export interface Snapshot
  extends Pick<record.Snapshot, 'name' | 'state' | 'baseline' | 'marks' | 'change' | 'actual' | 'diff'>,
    Pick<outcome.Snapshot, 'selector' | 'refusal'> {
  test: string;
  /** The expected image, or the previous capture of a page that never held still. */
  before: string | undefined;
}

export interface Recording extends record.Recording, review.Recording {
  test: string;
  title: string;
  url: string | undefined;
}
