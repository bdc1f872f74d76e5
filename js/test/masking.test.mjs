import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { readAttempts } from './support/kronikol-contract.mjs';
import { createProject, needsPlaywright, root } from './support/project.mjs';

const PAGE = `<label>Password <input type="password"></label> <label>User <input></label> <input id="plain">
<label>Number <input oninput="value = value.replace(/\\d{4}(?=\\d)/g, '$& '); setAttribute('value', value)"></label>
<input placeholder="What now?" onchange="items.innerHTML += '<li>' + value"><ul id="items"></ul>`;

// Every secret has "leak" in it, or is one of the numbers in LEAK.
const LEAK = /leak|4242 ?4242|481923|k3J9xQ2m/i;
const env = { SHOP_PASSWORD: 'env"leak-1', STEP_SECRET: 'title-leak-2' };

const SPEC = `const { test, expect: patient } = require('@playwright/test');
const { admin } = require('./users');
const expect = patient.configure({ timeout: 1000 });
const PASSWORD = 'const-leak-4';
const late = ['late', 'le' + 'ak'].join('');
test.beforeEach(({ page }) => page.goto('/'));

test('early', ({}, info) => test.step('remember ' + late, async () => {
  require('node:fs').writeFileSync(info.outputPath('log.txt'), 'sent ' + late);
  await info.attach('log', { path: info.outputPath('log.txt') });
  throw new Error('no ' + late);
}));
test('title', async ({ page }) => {
  console.log('using', process.env.SHOP_PASSWORD);
  await test.step(\`enter \${process.env.STEP_SECRET}, \${admin.password} and \${PASSWORD}\`, async () => {
    throw new Error('outer', { cause: new Error('inner ' + process.env.SHOP_PASSWORD) });
    await page.getByLabel('Password').fill('frame-leak-5');
  });
});
// One test, since each failure costs a new browser.
test('many', async ({ page, request }) => {
  const headers = Object.fromEntries(['token', 'X-Auth', 'Ocp-Apim-Subscription-Key', 'X-Shop'].map((name) => [name, 'le' + 'ak']));
  await expect.soft(await request.post('/refuse', { headers })).toBeOK();

  await page.getByLabel('Number').fill('42'.repeat(8));
  await expect.soft(page.getByLabel('Number')).toBeHidden();

  await page.goto('/reset/' + 'k3J9' + 'xQ2m');
  for (const key of String(481922 + 1)) await page.locator('#plain').press(key);
  await expect.soft(page.locator('#plain')).toHaveValue('');

  await page.goto('/?page=2');
  await expect.soft(page).toHaveURL('/?page=3');

  for (const item of ['Buy milk', 'Buy eggs']) {
    await page.getByPlaceholder('What now?').fill(item);
    await page.keyboard.press('Enter');
  }
  await expect.soft(page.locator('li').first()).toHaveText('Buy eggs');
  await expect.soft(page.getByPlaceholder('What now?')).toHaveValue('Buy milk');

  await page.getByLabel('User').fill('admin');
  await page.getByLabel('Password').fill('password');
  await expect.soft(page.locator('a[href="/admin"] input[type=password]')).toBeVisible();
});
test('identified', async ({}, info) => {
  await info.attach('kronikol-test-id', { body: '85d5a1b2c3d4e5f6' + '0718293a4b5c6d7e', contentType: 'text/plain' });
  throw new Error('no');
});
test('huge', () => { throw new Error('x '.repeat(2_500_000)); });
test.describe('hook', () => {
  let shared;
  test.beforeAll(async ({ browser, baseURL }) => {
    shared = await browser.newPage();
    await shared.goto(baseURL);
    await shared.getByLabel('Password').fill(late);
  });
  test('first', () => {});
  test('second', () => expect(shared.getByLabel('Password')).toHaveValue(''));
});`;

const TRACED_SPEC = `const { test } = require('@playwright/test');
test.use({ trace: 'on', video: 'off' });
test.beforeEach(({ page }) => page.goto('/'));
test('types a name', ({ page }) => page.getByLabel('User').fill('Ann'));
test('types a password', ({ page }) => page.getByLabel('Password').fill(['swor', 'dfish'].join('')));
test('evaluates a secret', ({ page }) => page.evaluate((value) => value, process.env.SHOP_PASSWORD));`;

async function serve(t) {
  const server = createServer(({ url }, response) =>
    response.writeHead(url === '/refuse' ? 401 : 200, { 'content-type': 'text/html' }).end(PAGE),
  ).listen(0, '127.0.0.1');
  await once(server, 'listening');
  t.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Names and contents. */
const filesIn = (project, dir, wanted = /./) =>
  readdirSync(project.path(dir), { recursive: true })
    .filter((name) => wanted.test(name) && !name.endsWith('.webm') && statSync(project.path(dir, name)).isFile())
    .map((name) => [name, project.read(`${dir}/${name}`)]);

function assertNoLeak(texts) {
  assert.ok(texts.length > 0);
  for (const [name, text] of texts) {
    assert.equal(
      text
        .split('\n')
        .find((line) => LEAK.test(line))
        ?.slice(0, 2000),
      undefined,
      name,
    );
  }
}

test('a run full of secrets', needsPlaywright('1.62.1'), async (t) => {
  const reporters = (options) => [
    ['stepglass', options],
    ['stepglass/diffdeck', { mode: 'write', ...options }],
    ['stepglass/kronikol', options],
  ];
  const use = { baseURL: await serve(t), video: 'on', viewport: { width: 200, height: 200 } };
  const project = createProject(t, {
    config: { reporter: [['blob', { outputDir: 'blobs' }], ...reporters({})], use },
    files: {
      'a.spec.js': SPEC,
      'traced.spec.js': TRACED_SPEC,
      'users.js': "exports.admin = { password: 'import-leak-6' };",
    },
  });
  const { stdout, stderr } = await project.test([], { env });
  const attempts = readAttempts(project.path('kronikol-results'));
  const attempt = (name) => attempts.find(({ start }) => start.testName === name);
  const errorOf = (name) => attempt(name).end.error;

  await t.test('leaks none to the terminal or to Kronikol', () => {
    assert.equal(stderr, '');
    assert.match(stdout, /6 failed.*4 passed/s);
    assertNoLeak([['stdout', stdout], ...filesIn(project, 'kronikol-results', /(?<!zip)$/)]);
  });

  await t.test('leaks none to sidecars or run records', () => {
    assertNoLeak(filesIn(project, 'test-results', /\.webm\.json$/));
    assertNoLeak(filesIn(project, 'test-results', /stepglass.*\.json$/));
  });

  await t.test('shows what is no secret', () => {
    assert.match(stdout, /kronikol-test-id .*\n +85d5a1b2c3d4e5f60718293a4b5c6d7e\n/);
    assert.match(errorOf('many'), /Expected: ".*page=3"\nReceived: ".*page=2"/);
    assert.match(
      errorOf('many'),
      /Expected: "Buy eggs"\nReceived: "Buy milk".*Expected: "•••"\nReceived: "••• \(differs\)"/s,
    );
    assert.ok(errorOf('many').includes('a[href="/admin"] input[type=password]'));
    assert.equal(
      project.read(`kronikol-results/${attempt('early').attachments.find(({ name }) => name === 'log').path}`),
      'sent •••',
    );
    assert.match(errorOf('many'), /accept: \*\/\*.*X-Shop: •••/s);
    assert.match(stdout, /using •••\n.*Expected: "Buy milk"\n +Received: "Buy eggs"/s);
  });

  await t.test("keeps an error's cause, and cuts a huge one", () => {
    assert.equal(errorOf('title'), 'Error: outer\n[cause]: Error: inner •••');
    assert.equal(errorOf('huge').length, 20_000);
    assert.ok(stdout.length < 200_000);
  });

  await t.test('leaves out the traces that hold a secret, and says where they are', () => {
    const traceOf = (name) => attempt(name).attachments.find((one) => one.name.startsWith('trace'));
    assert.match(traceOf('types a name').path, /trace\.zip$/);
    for (const name of ['types a password', 'evaluates a secret']) {
      const where = project
        .read(`kronikol-results/${traceOf(name).path}`)
        .trim()
        .split('\n')
        .at(-1);
      assert.equal(project.read(where).slice(0, 2), 'PK');
    }
    assert.match(stdout, /left out 2 traces with secrets, such as test-results.*trace\.zip/);
  });

  await t.test('leaks none in a merge that lacks the variables', async () => {
    const merged = await project.playwright(['merge-reports', '--reporter=stepglass,stepglass/kronikol', 'blobs']);
    assert.match(merged.stdout, /6 failed/);
    assertNoLeak([['stdout', merged.stdout], ...filesIn(project, 'kronikol-results', /(?<!zip)$/)]);
  });

  await t.test('shows them all under revealInput', async () => {
    project.configure({ reporter: reporters({ revealInput: true }), use });
    const revealed = await project.test(['--grep=title$'], { env });
    const written = [/\.webm\.json$/, /stepglass.*\.json$/].map((names) =>
      filesIn(project, 'test-results', names).join(),
    );
    for (const text of [revealed.stdout, project.read('kronikol-results/taps/tests.jsonl'), ...written]) {
      assert.match(text, /title-leak-2/);
    }
  });
});

test('which variables hold secrets', async () => {
  const { environmentSecrets } = await import(`${root}/dist/playwright/secrets.js`);
  const secret = [
    'PGPASSWORD',
    'E2E_PASS',
    'ADMIN_PW',
    'STRIPE_KEY',
    'apiToken',
    'SECRET_KEY_BASE',
    'PASSWORD_ADMIN_USER',
  ];
  const harmless = [
    'PWD',
    'OLDPWD',
    'PW_TEST_X',
    'SSH_AUTH_SOCK',
    'TOKEN_URL',
    'AUTH_USER',
    'KEYBOARD',
    'GIT_AUTHOR_NAME',
    'BYPASS',
  ];
  const named = Object.fromEntries([...secret, ...harmless].map((name) => [name, `of ${name}`]));
  assert.deepEqual(environmentSecrets({ ...named, USE_TOKEN: 'true', DB: 'postgres://ann:s3cr3t@db/shop' }), [
    ...secret.map((name) => `of ${name}`),
    's3cr3t',
  ]);
});
