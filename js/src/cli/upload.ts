import { type Dirent, existsSync, lstatSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { filesOf, findSidecar } from '../reporters/diffdeck/claim.js';
import { findDestination, rules } from '../reporters/diffdeck/settings.js';
import { sidecarOfUnknownTest } from '../reporters/diffdeck/sidecars.js';
import { discard, isUnsent, UNSENT } from '../reporters/diffdeck/unsent.js';
import { type Outcome, Uploader } from '../reporters/diffdeck/uploader.js';
import { printable } from '../shared/fault-text.js';
import { writeAtomically } from '../shared/files.js';
import { parseCommandLine, UsageError } from './command.js';

export const help = `Usage: stepglass upload [dir] [--resend] [--timeout ms] [--reveal-input]

Sends to DiffDeck each video under dir (default: ${UNSENT}) that has a sidecar, <video>.json.
A sent video is removed from ${UNSENT}. Anywhere else it stays, and its sidecar becomes
<video>.json.sent. So a second call sends only what is left.

  --resend        also send the videos that were possibly delivered, at the risk of a duplicate
  --timeout ms    give up on an upload after this long without progress (default: 30000)
  --reveal-input  send another reporter's steps without masking typed text and URL secrets

DIFFDECK_TOKEN is the token, and DIFFDECK_HOST the host (default: https://diffdeck.ai).
Exit codes: 0 all sent, 1 some left, 2 wrong usage.`;

const MOST_SIDECAR_MIB = 256;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseCommandLine(args, {
    resend: { type: 'boolean' },
    timeout: { type: 'string' },
    'reveal-input': { type: 'boolean' },
  });
  const [folder = UNSENT, extra] = positionals;
  if (extra !== undefined) throw new UsageError('upload takes one folder');
  const uploadTimeout = values.timeout === undefined ? undefined : Number(values.timeout);
  if (uploadTimeout !== undefined && !rules.uploadTimeout.accepts(uploadTimeout)) {
    throw new UsageError(`--timeout must be ${rules.uploadTimeout.expected}, got ${values.timeout}`);
  }

  // The reporter removes its folder once that is empty.
  const found = statSync(folder, { throwIfNoEntry: false });
  if (found ? !found.isDirectory() : !resolve(folder).endsWith(UNSENT)) throw new Error(`${folder} is not a folder`);
  const videos = findVideos(folder);
  if (videos.length === 0) {
    console.log(`Nothing to send: ${printable(folder)} has no unsent video with a sidecar.`);
    return 0;
  }
  const destination = findDestination({ uploadTimeout });
  if (!destination) throw new Error('there is no token, so nothing was sent. Set DIFFDECK_TOKEN');

  console.log(`Sending to ${destination.url.origin}`);
  const counts = { uploaded: 0, unsent: 0, unconfirmed: 0, taken: 0 };
  let told = 0;
  let unmarked = 0;
  const uploader = new Uploader(destination);
  for (const videoPath of videos) {
    const prepare = () => prepareVideo(videoPath);
    uploader.add({ videoPath, prepare, resend: values.resend, revealInput: values['reveal-input'] }, (outcome) => {
      counts[outcome?.fate ?? 'unsent']++;
      if (outcome?.unmarked) unmarked++;
      if (outcome) tell(`[${++told}/${videos.length}]`, videoPath, outcome);
    });
  }
  await uploader.finish();

  if (counts.unconfirmed > 0) {
    console.log(
      `${counts.unconfirmed} possibly delivered. If DiffDeck does not show them, repeat this command with --resend.`,
    );
  }
  const left = counts.unsent + counts.unconfirmed;
  const taken = counts.taken > 0 ? `, ${counts.taken} taken by another process` : '';
  console.log(`${counts.uploaded} uploaded${taken}${left > 0 ? `, ${left} left in ${printable(folder)}` : ''}`);
  return left + unmarked > 0 ? 1 : 0;
}

function tell(counter: string, videoPath: string, { fate, title, message, unmarked }: Outcome): void {
  const subject = `${counter} ${printable(videoPath)}.json`;
  if (fate === 'uploaded') console.log(`${counter} sent "${title}" ${message ?? ''}`.trimEnd());
  else if (fate === 'taken') console.log(`${subject}: taken by another process`);
  else if (fate === 'unsent') console.error(`${subject}: ${message}`);
  else console.error(`${subject}: ${message ? `${message}; ` : ''}${title ? `"${title}" was ` : ''}possibly delivered`);
  if (unmarked) console.error(`  It could not be marked as sent, so a second call may send it again: ${unmarked}`);
}

/** Follows no link, since the folder may be a download. */
function findVideos(folder: string): string[] {
  const videos = new Set<string>();
  for (const entry of entriesOf(folder).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (entry.isDirectory()) {
      for (const video of findVideos(join(folder, entry.name))) videos.add(video);
      continue;
    }
    // macOS archives add a "._" twin to each file.
    const [, name, sidecar, unconfirmed] =
      /^(?!\._)(.*\.(?:webm|mp4))(\.json(\.unconfirmed)?)?$/is.exec(entry.name) ?? [];
    const video = name && join(folder, name);
    if (!video) continue;
    // The sender of a confirmed video was killed while it cleared up.
    if (unconfirmed && isUnsent(video) && !existsSync(video)) discard(video);
    else if (sidecar || isUnsent(video)) videos.add(video);
  }
  return [...videos];
}

/** Another process may remove a folder at any time. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw error;
  }
}

/** Throws if the video cannot be sent. */
function prepareVideo(videoPath: string): void {
  const video = lstatSync(videoPath, { throwIfNoEntry: false });
  const sidecarPath = findSidecar(videoPath);
  const sidecar = sidecarPath ? lstatSync(sidecarPath) : undefined;
  // With neither, another process has sent it.
  if (!sidecar && !(video && isUnsent(videoPath))) return;
  if (!video) throw new Error('its video is missing');
  if (!video.isFile() || sidecar?.isFile() === false)
    throw new Error('the video and its sidecar must be plain files, not links');
  if (video.size === 0) throw new Error('its video is empty');
  if (!sidecar) writeAtomically(filesOf(videoPath).waiting, sidecarOfUnknownTest(videoPath));
  else if (sidecar.size > MOST_SIDECAR_MIB << 20)
    throw new Error(`the sidecar is larger than the limit of ${MOST_SIDECAR_MIB} MiB`);
}
