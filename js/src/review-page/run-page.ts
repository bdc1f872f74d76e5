// The page for a run's results.
import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { repositoryOf } from '../results/checkout.js';
import { commandsFor, userDir } from '../results/commands.js';
import type { Source } from '../results/load.js';
import { nearestPackageDir } from '../results/paths.js';
import type { Results } from '../results/results.js';
import { portablePath } from '../shared/files.js';
import { sha256 } from '../shared/sha256.js';
import type { digest, outcome, record, review } from '../wasm/operations.generated.js';
import type { Images, PageData, Recording, Snapshot, Written } from './data.js';
import { findMedia, type Link } from './media.js';
import { PageFolder } from './page-folder.js';

/** Gives the page's link. */
export async function writeRunPage(results: Results, dir: string): Promise<string> {
  const folder = new PageFolder(dir);
  const inside = results.dirs.map((from) => folder.urlOf(realpathSync.native(from)));
  const written = { href: folder.href, results: inside.every((url) => url !== undefined) ? inside : undefined };
  folder.write(await describeRun(results, folder.link, written));
  return folder.href;
}

export async function describeRun(results: Results, link: Link, written?: Written): Promise<PageData> {
  const { folder: way = '', ...commands } = commandsFor(results.dirs.map((dir) => resolve(dir)));
  const review = await results.review({ outline: true, commands });
  const { accept, program, set } = review;
  const folder = resolve(userDir(), way);
  const folderInCheckout = portablePath(repositoryOf(nearestPackageDir(folder)), folder);
  return {
    identity: sha256([set, ...results.sources.map(({ record }) => record.run?.id)].join()),
    problems: results.problems,
    outline: review.outline as digest.Outline,
    snapshots: review.snapshots.map((snapshot) => describeSnapshot(results, snapshot, link)),
    recordings: review.recordings.map((recording) => describeRecording(results, recording, link)),
    accepting: { accept, program, set, folder, folderInCheckout, written },
  };
}

function describeSnapshot(results: Results, shown: outcome.Snapshot, link: Link): Snapshot {
  const { snapshot: stored, folder } = results.stored(shown);
  const { expected, previous, actual, diff } = stored;
  const files = { expected: shown.state === 'unstable' ? previous : expected, actual, diff };
  const images: Images = {};
  const lost: string[] = [];
  for (const role of shown.state === 'new' ? (['actual'] as const) : (['expected', 'actual', 'diff'] as const)) {
    const media = findMedia(folder, files[role]);
    if (media) images[role] = link(media);
    else if (files[role]) lost.push(`The ${role} image is not in the results folder.`);
  }
  const { name, test, state, baseline, causes, details, marks, change, masks, withinBudget, selector } = shown;
  const seen = { name, test, state, baseline, causes, details, marks, change, masks, withinBudget, selector };
  const { refusal, accepted, copy } = shown;
  return { ...seen, refusal, accepted, acceptable: copy !== undefined, images, note: lost.join(' ') || undefined };
}

function describeRecording(results: Results, listed: review.Recording, link: Link): Recording {
  const { record, folder } = results.sources[listed.source] as Source;
  const recording = record.recordings[listed.index] as record.Recording;
  const media = findMedia(folder, recording.video);
  return { ...recording, ...listed, title: record.test.titles.at(-1) ?? '', url: media && link(media) };
}
