import type { record, review } from '../../wasm/operations.generated.js';

/** What `show` writes into the page. Images and videos are relative URLs, unset for a file that is not there. */
export interface PageData extends Pick<review.Listing, 'selector' | 'command' | 'program'> {
  /** Where the page was written. */
  href: string;
  problems: string[];
  groups: Group[];
  recordings: Recording[];
}

export interface Group extends Omit<review.Group, 'entries'> {
  entries: Snapshot[];
}

export interface Snapshot
  extends Pick<record.Snapshot, 'name' | 'state' | 'baseline' | 'marks' | 'change' | 'actual' | 'diff'>,
    Pick<review.Entry, 'selector' | 'refusal'> {
  test: string;
  /** The expected image, or the previous capture of a page that never held still. */
  before: string | undefined;
}

export interface Recording extends record.Recording, review.RecordingEntry {
  test: string;
  title: string;
  url: string | undefined;
}
