// How `stepglass/register` tells reporters what it saw, in a way that blob reports keep and other reporters do not show.
import type { TestResult } from '@playwright/test/reporter';
import type { playwright } from '../wasm/operations.generated.js';

/** The type of the step annotation that holds notes, and how the name of each of our attachments starts. */
export const HIDDEN = '_stepglass';
/** Holds the notes where no step can, as before Playwright 1.51. */
export const NOTES_ATTACHMENT = `${HIDDEN}-comparisons`;

export const IMAGE_ROLES = ['expected', 'actual', 'previous', 'diff'] as const;
export type ImageRole = (typeof IMAGE_ROLES)[number];

export type Comparison = playwright.Comparison;

/** Reporters add and remove attachments, so one is known by its name and by how many of that name came before it. */
type AttachmentReference = [name: string, earlier: number];

export type Note = Omit<Comparison, ImageRole> & { images: Partial<Record<ImageRole, AttachmentReference>> };

export interface Notes {
  comparisons: Note[];
  /** Set when a comparison may have gone unseen. */
  incomplete?: true;
}

function notesOf({ steps, attachments }: TestResult): Notes[] {
  const annotations = steps.flatMap((step) => step.annotations ?? []).filter(({ type }) => type === HIDDEN);
  return [
    ...annotations.map(({ description }) => description),
    ...attachments.filter(({ name }) => name === NOTES_ATTACHMENT).map(({ body }) => body),
  ].flatMap((json) => (json ? [JSON.parse(String(json))] : []));
}

export interface Seen {
  /** Whether `register` saw the whole attempt, so that no comparison is lacking. */
  observed: boolean;
  /** In the order in which they began. */
  comparisons: Comparison[];
}

/** What `register` saw of an attempt that has ended. */
export function seenIn(result: TestResult): Seen {
  const notes = notesOf(result);
  const comparisons = notes.flatMap((batch) => batch.comparisons);
  return {
    observed: notes.length > 0 && !notes.some(({ incomplete }) => incomplete),
    comparisons: comparisons.length > 0 ? withAttachmentIndexes(comparisons, result) : [],
  };
}

function withAttachmentIndexes(notes: Note[], { attachments }: TestResult): Comparison[] {
  const indexes = new Map<string, number[]>(attachments.map(({ name }) => [name, []]));
  for (const [index, { name }] of attachments.entries()) indexes.get(name)?.push(index);
  return notes.map(({ images, ...comparison }) => {
    const found = Object.entries(images).map(([role, [name, earlier]]) => [role, indexes.get(name)?.[earlier]]);
    return { ...comparison, ...Object.fromEntries(found.filter(([, index]) => index !== undefined)) };
  });
}
