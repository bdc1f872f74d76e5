import { lstatSync, readdirSync, renameSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { findDestination, rules } from '../reporters/diffdeck/settings.js';
import { discard, isUnsent, UNSENT } from '../reporters/diffdeck/unsent.js';
import { Uploader } from '../reporters/diffdeck/uploader.js';
import { describeFault, printable } from '../shared/fault.js';
import { parseCommandLine, UsageError } from './command.js';

export const help = `Usage: stepglass upload [dir] [--timeout ms] [--reveal-input]

Sends to DiffDeck each video under dir (default: ${UNSENT}) that has a sidecar, <video>.json.
A sent video is removed from ${UNSENT}. Anywhere else it stays, and its sidecar becomes
<video>.json.sent. So a second call sends only what is left.

  --timeout ms    give up on an upload after this long without progress (default: 30000)
  --reveal-input  send another reporter's steps without masking typed text and URL secrets

DIFFDECK_TOKEN is the token, and DIFFDECK_HOST the host (default: https://diffdeck.ai).
Exit codes: 0 all sent, 1 some left, 2 wrong usage.`;

const MOST_SIDECAR_MIB = 256;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseCommandLine(args, {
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
  const videos = found ? findVideos(folder) : [];
  if (videos.length === 0) {
    console.log(`Nothing to send: no video in ${printable(folder)} has a sidecar.`);
    return 0;
  }
  const destination = findDestination({ uploadTimeout });
  if (!destination) throw new Error('there is no token, so nothing was sent. Set DIFFDECK_TOKEN');

  console.log(`Sending to ${destination.url.origin}`);
  let tried = 0;
  let sent = 0;
  let unmarked = 0;
  const counter = () => `[${++tried}/${videos.length}]`;
  const fail = (videoPath: string, why: string) => console.error(`${counter()} ${printable(videoPath)}.json: ${why}`);
  const uploader = new Uploader(destination, ({ videoPath }, { confirmed, title, message }) => {
    if (!confirmed) return fail(videoPath, message || 'interrupted');
    sent++;
    console.log(`${counter()} sent "${title}" ${message}`.trimEnd());
    try {
      if (isUnsent(resolve(videoPath))) discard(resolve(videoPath));
      else renameSync(`${videoPath}.json`, `${videoPath}.json.sent`);
    } catch (error) {
      unmarked++;
      console.error(`  A second call would send it again: ${describeFault(error)}`);
    }
  });
  for (const videoPath of videos) {
    const flaw = findFlaw(videoPath);
    if (flaw) fail(videoPath, flaw);
    else uploader.add({ videoPath, revealInput: values['reveal-input'] });
  }
  await uploader.finish();

  const left = videos.length - sent;
  console.log(`${sent} uploaded${left > 0 ? `, ${left} left in ${printable(folder)}` : ''}`);
  return left + unmarked > 0 ? 1 : 0;
}

/** Follows no link, since the folder may be a download. */
function findVideos(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return findVideos(path);
      // macOS archives add a "._" twin to each file.
      return /^(?!\._).*\.(webm|mp4)\.json$/is.test(entry.name) ? [path.slice(0, -'.json'.length)] : [];
    });
}

function findFlaw(videoPath: string): string | undefined {
  const [video, sidecar] = [videoPath, `${videoPath}.json`].map((path) => lstatSync(path, { throwIfNoEntry: false }));
  if (!video) return 'its video is missing';
  if (!video.isFile() || !sidecar?.isFile()) return 'the video and its sidecar must be plain files, not links';
  if (video.size === 0) return 'its video is empty';
  if (sidecar.size > MOST_SIDECAR_MIB << 20) return `the sidecar is larger than the limit of ${MOST_SIDECAR_MIB} MiB`;
  return undefined;
}
