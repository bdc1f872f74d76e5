// Puts attachments into the output folder, where they outlive Playwright's clean-ups and move with the folder.
import { mkdirSync, readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { HIDDEN } from '../../playwright/comparison-notes.js';
import { cutMiddle, LONGEST_ERROR_CONTEXT } from '../../playwright/errors.js';
import type { Rescue } from '../../playwright/rescue.js';
import { writeAtomically } from '../../shared/files.js';
import type { Attachment } from '../../shared/results.js';
import { call } from '../../wasm/call.js';
import type { step } from '../../wasm/operations.generated.js';

const READ_BY_THE_CORE = /^(_?error-context|_prompt|kronikol-bypass)[-\d]*$/i;
const LARGEST_CHECKED_TEXT_BYTES = 16 << 20;
const LARGEST_CHECKED_TRACE_BYTES = 200 << 20;

export function readContent(attachment: Attachment, rescue: Rescue): Buffer | undefined {
  const path = rescue.pathOf(attachment);
  return path ? readFileSync(path) : attachment.body;
}

/** The content of an attachment that the core reads. */
export function readText(attachment: Attachment, rescue: Rescue): string | undefined {
  const content = READ_BY_THE_CORE.test(attachment.name) ? readContent(attachment, rescue) : undefined;
  return content && cutMiddle(content.toString(), LONGEST_ERROR_CONTEXT);
}

/** The user's own text attachments, which may hold secrets too. */
export const isOtherText = ({ name, contentType, path }: Attachment): boolean =>
  /^text\/|json|xml|yaml/.test(contentType) &&
  !READ_BY_THE_CORE.test(name) &&
  !name.startsWith(HIDDEN) &&
  !isLink(path);

export function readOtherText(content: string | Buffer): string | undefined {
  const size = typeof content === 'string' ? statSync(content, { throwIfNoEntry: false })?.size : content.length;
  if (!size || size > LARGEST_CHECKED_TEXT_BYTES) return undefined;
  return (typeof content === 'string' ? readFileSync(content) : content).toString();
}

const isLink = (path = ''): boolean => /^https?:/i.test(path);

export const isTrace = ({ name, contentType, path }: Attachment): boolean =>
  /trace/i.test(name) && contentType === 'application/zip' && !isLink(path);

/** A trace too large to look into is taken to hold one. */
export function holdsSecret(trace: string | Buffer, test: step.Test): boolean {
  if (typeof trace === 'string' && statSync(trace).size > LARGEST_CHECKED_TRACE_BYTES) return true;
  return call('checkTrace', test, [typeof trace === 'string' ? readFileSync(trace) : trace]).holdsSecret;
}

/** `text`, if given, is saved in place of the attachment's own content. */
export function saveAttachment(attachment: Attachment, path: string, text: string | undefined, rescue: Rescue): void {
  const content = text ?? attachment.body;
  if (content !== undefined) {
    writeAtomically(path, content);
    return;
  }
  mkdirSync(dirname(path), { recursive: true });
  rescue.copy(attachment, path);
}
