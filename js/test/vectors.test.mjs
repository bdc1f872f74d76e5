import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { exchange } from '../../dist/wasm/call.js';
import { root } from './support/project.mjs';

const vectors = join(root, 'testdata/vectors');

for (const name of readdirSync(vectors, { recursive: true }).filter((name) => name.endsWith('.request.json'))) {
  test(`Node gives the bytes of ${name}`, () => {
    const stem = join(vectors, name.replace(/\.request\.json$/, ''));
    const inputs = existsSync(`${stem}.inputs`) ? readFileSync(`${stem}.inputs`, 'utf8').trim().split(/\s+/) : [];
    const [status, json, ...outputs] = exchange(
      dirname(name),
      readFileSync(`${stem}.request.json`),
      inputs.map((input) => readFileSync(join(root, 'testdata', input))),
    );
    assert.equal(String(json), readFileSync(`${stem}.${String(status) === 'ok' ? 'response' : 'error'}.json`, 'utf8'));
    for (const [i, output] of outputs.entries()) assert.deepEqual(output, readFileSync(`${stem}.output${i + 1}`));
    assert.ok(!existsSync(`${stem}.output${outputs.length + 1}`));
  });
}
