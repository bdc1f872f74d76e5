// Lets a spec wait until the reporters have heard of all that it has done. List this file as the last reporter.
const { randomUUID } = require('node:crypto');
const { existsSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');

module.exports = class Handshake {
  static async waitForReporters({ step, expect }) {
    const title = `handshake-${randomUUID()}`;
    await step(title, async () => {});
    await expect.poll(() => existsSync(join(__dirname, title)), { intervals: [10] }).toBe(true);
  }

  printsToStdio() {
    return false;
  }

  onStepEnd(_test, _result, { title }) {
    if (title.startsWith('handshake-')) writeFileSync(join(__dirname, title), '');
  }
};
