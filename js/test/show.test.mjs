// The written page: its causes, lists, ticks and command.
import assert from 'node:assert/strict';
import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { createProject, temporaryDir } from './support/project.mjs';
import { bar, caused, changeOf, idOf, outcomes, recorded, recordName } from './support/review.mjs';
import { box, dryRun, imagesLoad, linkProgram, listed, open, press, show, ticked } from './support/review-page.mjs';

const MARKUP = '</script><!--<img src=x onerror=alert(1)> $& SCRIPT_HASH';
const [TOKEN, PRICE] = ['--primary #0d6efd → #6f42c1', 'text "$319.99" → "$319.90"'];
async function bothImagesLoad(page) {
  await imagesLoad(page);
  assert.equal(await page.locator('.slice img').count(), 2);
}

test('a run with several causes', async (t) => {
  const recoloured = { change: { ...changeOf('').change, verdict: { kind: 'color', text: 'recoloured' } } };
  const marks = (different, antiAliased) => ({ width: 60, height: 20, different, antiAliased, box: null });
  const files = (id) => {
    const record = { run: { id } };
    const run = { format: 'stepglass-run', version: 1, id, progress: 'finished' };
    return {
      [`test-results/stepglass-runs/${id}.json`]: JSON.stringify(run),
      ...caused('home', [TOKEN], { record, snapshot: recoloured }),
      ...caused('about', [TOKEN], { record }),
      ...caused('cart', [TOKEN, PRICE], { record, snapshot: { marks: marks(175_186, 13_210) } }),
      ...caused('faded', ['color #212529 → #495057'], { record, snapshot: { state: 'drifted', marks: marks(0, 0) } }),
      ...caused('done', [PRICE], { record }),
      'shots/done.png': bar(20),
      ...caused('moved-on', [PRICE], { record }),
      'shots/moved-on.png': bar(30),
      ...caused('first', [], { record, snapshot: { state: 'new' } }),
      ...caused('spinner', [], { record, snapshot: { state: 'unstable', masks: ['#clock'] } }),
      ...caused('retried', [], { record, snapshot: { state: 'passed-on-retry' } }),
      ...caused('pointer', [], { record, snapshot: { state: 'unreadable', baselineProblem: 'is a Git LFS pointer' } }),
    };
  };
  const project = createProject(t, { files: files('one') });
  rmSync(project.path('shots/first.png'));
  linkProgram(project);
  const page = await open(t, await show(project));
  const filter = page.getByRole('searchbox');
  const reasonOf = (name) => page.locator('.row', { hasText: name }).locator('.reason').textContent();

  await t.test('it has the digest of the terminal', async () => {
    const words = (text) => text.replace(/\s/g, '');
    const { stdout } = await project.stepglass(['status']);
    const printed = stdout.slice(0, stdout.indexOf('review: ')).replace(/ · add .*/, '');
    assert.match(printed, /4 snapshots differ, by 2 causes/);
    assert.equal(words(await page.locator('#digest').textContent()), words(printed));
  });
  await t.test('each snapshot stands under what accept would do, with the same reason', async () => {
    const headings = ['Changed', 'New', 'Passed, but changed', 'Cannot be accepted', 'Already accepted'];
    assert.deepEqual(await page.locator('h3 label').allTextContents(), headings);
    const would = Object.entries(outcomes(await project.stepglass(['accept', '.png', '--dry-run'])));
    const refused = would.filter(([, outcome]) => outcome !== 'accepted');
    assert.equal(refused.length, 4);
    for (const [name, reason] of refused) assert.equal(await reasonOf(name), reason);
    assert.match(await reasonOf('pointer.png'), /Git LFS pointer/);
    assert.deepEqual(
      (await page.locator('.row:has(input:enabled) b').allTextContents()).sort(),
      would.flatMap(([name, outcome]) => (outcome === 'accepted' ? name : [])).sort(),
    );
  });
  await t.test('the filter finds what the badges and reasons say', async () => {
    const found = { new: 'first', 'color home': 'home', unstable: 'spinner', flaky: 'retried', LFS: 'pointer' };
    for (const [words, name] of Object.entries({ ...found, drifted: 'faded' })) {
      await filter.fill(words);
      assert.deepEqual(await listed(page), [`${name}.png`], words);
    }
  });
  await t.test('drift has its images, and ticking everything leaves it', async () => {
    await bothImagesLoad(page);
    assert.match(await page.locator('article .where').textContent(), / · changed within the threshold$/);
    await filter.fill('');
    await page.locator('#tick-all').check();
    assert.deepEqual(Object.keys(await dryRun(page, project.dir)).sort(), [
      'about.png',
      'cart.png',
      'first.png',
      'home.png',
    ]);
    await box(page, 'Tick all: Passed, but changed').check();
    assert.equal(await page.getByRole('status').textContent(), '5 ticked (1 drifted)');
    await box(page, 'Tick faded.png').uncheck();
    await page.locator('#tick-all').uncheck();
  });
  await t.test('choosing a cause lists its snapshots, and labels its regions', async () => {
    await page.locator('.cause button', { hasText: '--primary' }).click();
    assert.deepEqual(await listed(page), ['about.png', 'cart.png', 'home.png']);
    await press(page, 'j');
    await bothImagesLoad(page);
    const labels = page.locator('figure:last-child .label:visible');
    assert.deepEqual(await labels.allTextContents(), [`${idOf(TOKEN)} ${TOKEN}`]);
    assert.equal(await page.locator('figure:last-child .region').count(), 2);
  });
  await t.test("a label does not cover a region at the image's top edge, and can be seen", async () => {
    const [pane, label, region] = await Promise.all(
      ['.pane', '.label:visible', '.region.current'].map((part) =>
        page.locator(`figure:last-child ${part}`).boundingBox(),
      ),
    );
    assert.ok(pane.y <= label.y && label.y + label.height <= region.y, JSON.stringify({ pane, label, region }));
  });
  await t.test('counts are written as in the terminal', async () => {
    assert.match(
      await page.locator('article .where').textContent(),
      / · 175,186 px different · \+13,210 anti-aliased$/,
    );
  });
  await t.test('ticking a cause takes what `accept --cause` takes', async () => {
    await press(page, 'g');
    const byCause = outcomes(await project.stepglass(['accept', '--cause', idOf(TOKEN), '--dry-run']));
    assert.deepEqual(Object.keys(byCause), await ticked(page));
    assert.deepEqual(await ticked(page), ['about.png', 'home.png']);
    assert.equal(await page.locator('.waiting').first().textContent(), '1 has another cause, not yet ticked');
    await box(page, `Tick the cause ${idOf(PRICE)}`).check();
    assert.deepEqual(await ticked(page), ['about.png', 'cart.png', 'home.png']);
    await box(page, `Tick the cause ${idOf(PRICE)}`).uncheck();
    assert.deepEqual(await ticked(page), ['about.png', 'home.png']);
  });
  await t.test('ticks and the filter outlast a reload and Back, but not the run', async () => {
    const state = async () => [await ticked(page), await filter.inputValue(), (await listed(page)).length];
    await filter.fill('home');
    await page.reload();
    assert.deepEqual(await state(), [['about.png', 'home.png'], 'home', 1]);
    await page.goto('about:blank');
    await page.goBack();
    assert.deepEqual(await state(), [['about.png', 'home.png'], 'home', 1]);
    await imagesLoad(page);
    project.write(files('two'));
    await show(project);
    await page.reload();
    assert.deepEqual(await state(), [[], '', 10]);
  });
});

test("results of version 1, or someone else's", async (t) => {
  const project = createProject(t, {
    files: {
      ...recorded('head #1', { snapshot: changeOf('header'), results: 'test-results/shard 100%' }),
      ...recorded('head #1 too', { snapshot: changeOf('header') }),
      ...recorded("it's $(odd)", { snapshot: changeOf('own', MARKUP), test: { titles: [MARKUP] } }),
      ...recorded('linked', { snapshot: { expected: 'link.png' } }),
      [`test-results/${recordName('cut')}`]: '{"format',
      'kept/file': '',
    },
  });
  symlinkSync('../shots/linked.png', project.path('test-results/link.png'));
  symlinkSync('../kept', project.path('test-results/stepglass-page'));
  linkProgram(project);
  const { code, stdout, stderr } = await project.stepglass(['show']);
  assert.equal(stdout, `${pathToFileURL(project.path('test-results/stepglass.html'))}\n`);
  const page = await open(t, stdout.trim());
  const alone = { 'head #1.png': 'accepted' };
  const tickedIn = async (t, url) => {
    const there = await open(t, url);
    await box(there, 'Tick head #1.png').check();
    return there;
  };

  await t.test('a record that cannot be read is named in both places', async () => {
    assert.equal(code, 1);
    assert.equal(stderr, `stepglass: ${await page.getByRole('alert').textContent()}\n`);
    assert.match(stderr, /stepglass-\w+\.json is cut short/);
  });
  await t.test('titles and causes stay text', async () => {
    assert.deepEqual(await page.locator('.edit').allTextContents(), ['1 region changed', MARKUP]);
    assert.ok((await page.locator('.row .where').allTextContents()).includes(`a.spec.js:1 › ${MARKUP}`));
  });
  await t.test('a link out of the folder is not followed', async () => {
    await page.getByRole('button', { name: 'linked.png' }).click();
    await imagesLoad(page);
    assert.match(await page.locator('article').textContent(), /The expected image is not in the results folder/);
    assert.deepEqual(readdirSync(project.path('kept')), ['file']);
  });
  await t.test('a tick accepts that snapshot alone, though its name is part of another', async () => {
    await box(page, 'Tick head #1.png').check();
    assert.equal(await page.locator('#where').textContent(), `Run it in ${project.dir}`);
    assert.deepEqual(await dryRun(page, project.dir), alone);
  });
  await t.test('--out writes a page that stands alone, and nothing among the results', async (t) => {
    rmSync(project.path('test-results/stepglass.html'));
    await show(project, '--out', 'out');
    assert.ok(!existsSync(project.path('test-results/stepglass.html')));
    mkdirSync(project.path('far'));
    renameSync(project.path('out'), project.path('far/away'));
    const there = await tickedIn(t, pathToFileURL(project.path('far/away/stepglass.html')).href);
    await there.getByRole('button', { name: 'head #1.png' }).click();
    await bothImagesLoad(there);
    assert.match(await there.locator('#where').textContent(), /^Unpack .* at the top of your checkout$/);
    assert.deepEqual(await dryRun(there, project.dir), alone);
  });
  await t.test('a page that has moved names its new folder, safely', async (t) => {
    await show(project);
    const moved = project.path("ci's $(echo) 5% é");
    cpSync(project.path('test-results'), moved, { recursive: true });
    rmSync(project.path('test-results'), { recursive: true });
    assert.deepEqual(
      await dryRun(await tickedIn(t, pathToFileURL(`${moved}/stepglass.html`).href), project.dir),
      alone,
    );
  });
  await t.test("a stale page's command does not accept a later run's image", async () => {
    project.write(recorded('head #1', { actual: bar(40) }));
    assert.deepEqual(await dryRun(page, project.dir), {});
  });
});

test('999 of 1,000 ticks, from two shards of three, make a command that Windows can run', async (t) => {
  const project = createProject(t, { files: recorded('third', { results: 'test-results/c' }) });
  for (const shard of ['a', 'b']) {
    const results = `test-results/${shard}`;
    const files = recorded(shard, { results });
    const record = JSON.parse(files[`${results}/${recordName(shard)}`]);
    record.snapshots = Array.from({ length: 500 }, (_, i) => {
      const name = `${shard}${i}.png`;
      return { ...record.snapshots[0], name, baseline: `shots/${name}`, state: 'new' };
    });
    project.write({ ...files, [`${results}/${recordName(shard)}`]: JSON.stringify(record) });
  }
  linkProgram(project);
  const page = await open(t, await show(project, '--from', 'test-results/a', '--from', 'test-results/b'));
  await page.locator('#tick-all').check();
  await page.locator('[aria-label="Tick a6.png"]').uncheck();
  assert.ok((await page.locator('#command').textContent()).length < 400);
  const accepted = await dryRun(page, project.dir);
  assert.deepEqual([Object.keys(accepted).length, accepted['a6.png']], [999, undefined]);
});

test("from a workspace's top, the command works in the folder that the page names", async (t) => {
  const files = recorded('home', { record: { version: 2, package: { path: 'web' } } });
  const top = temporaryDir(t);
  writeFileSync(join(top, 'package.json'), '{ "workspaces": ["web"] }');
  const project = createProject(t, { dir: join(top, 'web'), files });
  linkProgram(project);
  const page = await open(t, (await project.stepglass(['show'], { env: { INIT_CWD: top } })).stdout.trim());
  await press(page, 'x');
  assert.equal(await page.locator('#where').textContent(), `Run it in ${project.dir}`);
  assert.deepEqual(await dryRun(page, project.dir), { 'home.png': 'accepted' });
});

test('rare causes are folded, and the keyboard reaches them', async (t) => {
  const edits = Array.from({ length: 8 }, (_, i) => `edit ${i}`);
  const project = createProject(t, { files: caused('home', edits) });
  const page = await open(t, await show(project));
  assert.equal(await page.locator('.cause:visible').count(), 5);
  assert.equal(await page.locator('summary').textContent(), 'and 3 more causes');
  await press(page, 'C');
  assert.equal(await page.locator('.cause [aria-pressed=true] .edit:visible').textContent(), 'edit 7');
});

test('a folder with no records is an error, and gets no page', async (t) => {
  const project = createProject(t, { files: { 'test-results/trace.zip': '' } });
  for (const args of [['show'], ['show', '--serve']]) {
    const { code, stderr } = await project.stepglass(args);
    assert.deepEqual(
      [code, stderr],
      [1, 'stepglass: test-results has no run record; the stepglass reporter writes them\n'],
    );
  }
  assert.deepEqual(readdirSync(project.path('test-results')), ['trace.zip']);
});
