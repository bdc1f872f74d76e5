// In write mode, the videos of tests that share an output folder wait in folders of their own among the results.
import { existsSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { filesOf } from './claim.js';
import { discard, keepIn, type VideoSource } from './unsent.js';

/** Gives the video's new path. */
export function moveAside(outputDir: string, source: VideoSource, sidecar: Buffer): string {
  return keepIn(join(outputDir, 'stepglass-videos'), source, sidecar);
}

/**
 * Call it when all tests are over. The video that is then left at `home` gets its sidecar there,
 * or DiffDeck's GitHub Action would send it twice.
 */
export function moveHome(path: string, home: string): void {
  const [sidecar, homeSidecar] = [filesOf(path).waiting, filesOf(home).waiting];
  if (!existsSync(sidecar) || existsSync(homeSidecar)) return;
  if (statSync(home, { throwIfNoEntry: false })?.size !== statSync(path).size) return;
  if (!readFileSync(home).equals(readFileSync(path))) return;
  renameSync(sidecar, homeSidecar);
  discard(path);
}
