// Puts attachments into the output folder, where they outlive Playwright's clean-ups and move with the folder.
import { constants, copyFileSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Rescue } from '../../playwright/rescue.js';
import { linkOrCopy, writeAtomically } from '../../shared/files.js';
import type { Attachment } from '../../shared/results.js';

const READ_BY_THE_CORE = /^(_?error-context|_prompt|kronikol-bypass)[-\d]*$/i;

/** The content of an attachment that the core reads. */
export function readText(attachment: Attachment, rescue: Rescue): string | undefined {
  if (!READ_BY_THE_CORE.test(attachment.name)) return undefined;
  const path = rescue.pathOf(attachment);
  return (path ? readFileSync(path) : attachment.body)?.toString();
}

/** `text`, if given, is saved in place of the attachment's own content. */
export function saveAttachment(attachment: Attachment, path: string, text: string | undefined, rescue: Rescue): void {
  const content = text ?? attachment.body;
  if (content !== undefined) {
    writeAtomically(path, content);
    return;
  }
  const source = rescue.pathOf(attachment) as string;
  mkdirSync(dirname(path), { recursive: true });
  if (rescue.holds(attachment)) linkOrCopy(source, path);
  else copyFileSync(source, path, constants.COPYFILE_FICLONE);
}
