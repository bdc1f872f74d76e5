// Runs testdata/steps/capture.spec.js, and keeps its step trees as testdata/steps/<version>.json.
// STEPGLASS_TEST_PLAYWRIGHT chooses the Playwright.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { untilExit } from '../bench/measure.mjs';
import { createProject, playwrightVersion, root } from '../test/support/project.mjs';

const reporter = `
const { gatherTest } = require('./node_modules/stepglass/dist/playwright/steps.js');
const tests = {};
module.exports = class {
  onBegin(config) { this.config = config; }
  onTestEnd(test, result) { tests[test.title] = gatherTest(result, this.config); }
  onEnd() { require('fs').writeFileSync('steps.json', JSON.stringify(tests, null, 1)); }
};`;

const project = createProject(untilExit, {
  config: { reporter: './reporter.js', use: { video: 'on' } },
  files: { 'reporter.js': reporter, 'capture.spec.js': readFileSync(join(root, 'testdata/steps/capture.spec.js')) },
});
await project.test();
const portable = project
  .read('steps.json')
  .replaceAll(project.dir, '/project')
  .replace(/[\w./-]*\/node_modules\//g, 'node_modules/');
writeFileSync(join(root, `testdata/steps/${playwrightVersion}.json`), `${portable}\n`);
