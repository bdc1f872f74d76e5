// Playwright names a test's output folder after its titles, less their punctuation. So `qty > 0` and `qty < 0`
// share one, and each deletes or overwrites the other's files. That must be known before the second has run.
import type { Suite, TestCase } from '@playwright/test/reporter';

const testsByFolder = new WeakMap<Suite, Map<string, number>>();

/** True also of a few tests whose folders are only alike. */
export function sharesOutputFolder(test: TestCase): boolean {
  let root = test.parent;
  while (root.parent) root = root.parent;
  let counts = testsByFolder.get(root);
  if (!counts) {
    counts = new Map();
    for (const key of root.allTests().map(folderKey)) counts.set(key, (counts.get(key) ?? 0) + 1);
    testsByFolder.set(root, counts);
  }
  return (counts.get(folderKey(test)) ?? 0) > 1;
}

function folderKey(test: TestCase): string {
  const [, project, file = '', ...titles] = test.titlePath();
  const words = [file.replace(/\.(spec|test)\.\w+$/, ''), ...titles, project, test.repeatEachIndex].join(' ');
  // Some file systems ignore case.
  return words.toLowerCase().replace(/[^a-z0-9\u0080-\uffff]+/g, '-');
}
