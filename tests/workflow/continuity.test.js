import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Source } from '../../src/markdown/source.ts';
import { Project } from '../../src/project/project.ts';
import { recordRun } from '../../src/project/runs/runs.ts';
import { commandOf } from '../../src/shell/command.ts';
import { findHandoffs } from '../../src/workflow/find-handoff.ts';
import { handoverOf } from '../../src/workflow/resume/handover.ts';
import { NOTES_END, NOTES_START } from '../support/arbitraries.js';
import { exampleProject } from '../support/examples.js';
import { packageRoot, TestProject } from '../support/project.js';

const FILE = 'CONTINUE.md';
const GOAL = 'Make an interrupted upload go on from its last chunk.';
const NOTE = "Support wants a week's notice";
const STORE = '.git/handoff-lint/history';
const TOKEN = ['ghp', 'Tn4vR8cW2yL6hK1mB9xD3fG7jS5aQ0pEuZiO'].join('_');

const out = async (project, ...args) => (await project.call(args)).stdout;
const json = async (project, ...args) => JSON.parse(await out(project, ...args, '--format', 'json'));
const save = (project, input, file = FILE) => project.call(['save', '-', file], { input });
const opened = (project) => new Project({ cwd: project.dir });
const quotedBrief = (project, most) =>
  findHandoffs(project).length > 0
    ? handoverOf(findHandoffs(project), { room: { most, sizeOf: Buffer.byteLength } })
    : '';
const ran = (project, command, status) => recordRun(opened(project), commandOf(command.split(' ')), status);

describe('a draft', () => {
  test('takes over what is live, and no result', async () => {
    const project = exampleProject('save-progress');
    const old = await json(project, 'parse', FILE);
    const text = await out(project, 'draft', 'continue');
    const data = JSON.parse((await project.call(['parse', '-'], { input: text })).stdout);
    for (const key of ['currentTask', 'blockers', 'nextActions', 'decisions', 'environment', 'resumePrompt', '$notes'])
      expect(data[key]).toEqual(old[key]);
    expect(data.progress.unverified).toEqual(old.progress.unverified);
    for (const results of [data.progress.verified, ...Object.values(data.verification)])
      expect(results).toEqual([expect.stringMatching(/^\[TODO/)]);
    expect((await save(project, text)).status).toBe(1);
  });

  test('leaves out what is done, and asks for a review where it asks nothing else', async () => {
    const sections = {
      Goal: 'Resume it.',
      'In progress': '- Retry',
      Blockers: '- ~~No key~~\n- No host',
      'Next steps': '- [x] Tag it\n- [ ] Ship it',
      'Failed approaches': '- Polling',
      Decisions: '- Use TLS',
      'Open questions': '- Which port?',
    };
    const note = Object.entries(sections).map(([name, text]) => `## ${name}\n\n${text}\n`);
    const project = new TestProject({ 'HANDOFF.md': `# Upload\n\n${note.join('\n')}` });
    const text = await out(project, 'draft', 'freeform');
    for (const kept of ['# Upload', 'Resume it.', '- No host', '1. [ ] Ship it']) expect(text).toContain(kept);
    expect(text).not.toMatch(/Tag it|No key/);
    expect((await save(project, text, 'HANDOFF.md')).status).toBe(1);
    expect(await out(project, 'draft', 'handoff')).toMatch(/Resume it[^]*Ship it[^]*No host/);
  });

  test("takes over a freeform note's done-when and environment", async () => {
    const sections = [
      '## Success criteria\n\n- [ ] A cut upload ends whole',
      '## Next steps\n\n1. Cap the backoff\n   - Done when: it stops at 30 s',
      '## Environment\n\nStart the mock server first:\n\n```sh\nmake mock\n```',
    ];
    const project = new TestProject({ 'HANDOFF.md': `# Upload\n\n${sections.join('\n\n')}\n` });
    const { stdout, stderr } = await project.call(['draft', 'freeform']);
    expect([stdout.match(/ends whole|30 s|make mock/g), stderr]).toEqual([['ends whole', '30 s', 'make mock'], '']);
    expect((await out(project, 'draft', 'freeform', '--new')).match(/ends whole|make mock/g)).toEqual(['make mock']);
    expect(await json(project, 'resume')).toMatchObject({ doneWhen: ['A cut upload ends whole'] });
    project.edit('HANDOFF.md', sections[0], '');
    expect(await json(project, 'resume')).toMatchObject({ doneWhen: [] });
  });

  test('goes on from a file that was saved with its template, which no config names', async () => {
    const shift = (step) => `# Shift\n\n## Next steps\n\n- ${step}\n\n## Risks\n\nNone\n`;
    const project = new TestProject({ 'FORM.md': shift('{{step}}') });
    await project.call(['save', '-', 'SHIFT.md', '--schema', 'FORM.md'], { input: shift('Cap the backoff at 30 s') });
    expect(await out(project, 'draft', 'FORM.md')).toContain('Cap the backoff at 30 s');
  });

  test('for a new task keeps the notes and the environment alone', async () => {
    const text = await out(exampleProject('save-progress'), 'draft', 'continue', '--new');
    expect(text).toMatch(new RegExp(`UPLOAD_URL[^]*${NOTE}`));
    expect(text).not.toMatch(/backoff|interrupted|socket/);
  });

  test('lists the runs on this tree, and resume shows a failure as drift', async () => {
    const project = exampleProject('save-progress');
    ran(project, 'node old.js', 0);
    project.write('src/upload.js', '// changed\n');
    ran(project, 'npm run build', 0);
    ran(project, 'npm test', 1);
    expect(await out(project, 'draft', 'continue')).toMatch(/- Passed: `npm run build`\n- Failed: `npm test` \[TODO/);
    expect((await json(project, 'resume')).drift).toContainEqual(
      expect.objectContaining({ kind: 'failed-run', command: 'npm test', status: 1 }),
    );
  });
});

test('a freeform draft and last_test are filled from the runs, and held to them', async () => {
  const project = exampleProject('handoff-bridge');
  ran(project, 'npm test', 1);
  expect(await out(project, 'draft', 'handoff')).toMatch(/^- last_test: `npm test` \S+: \[TODO/m);
  const claim = project.read('HANDOFF.md').replace('`npm test`', '`npm test` 通过');
  expect((await save(project, claim, 'HANDOFF.md')).stdout).toContain('no-false-pass');
  ran(project, 'npm run lint', 0);
  ran(project, 'ls', 0);
  expect(await out(project, 'draft', 'handoff')).toMatch(/^- last_test: `npm run lint`$/m);
  expect(await out(project, 'draft', 'freeform')).toMatch(
    /## Passing checks\n\n- `npm run lint`\n[^]*## Failing checks\n\n- `npm test` \[TODO/,
  );
});

test('save names what is gone, and not what is reworded or ticked', async () => {
  const project = exampleProject('save-progress');
  const text = project
    .read(FILE)
    .replace(/- We do not know how long.*/, 'None')
    .replace('1. Cap the backoff', '1. Then cap the backoff')
    .replace('2. Explain', '2. [x] Explain');
  const { status, stdout } = await save(project, text);
  expect([status, stdout.match(/^No longer.*/gm)]).toEqual([
    0,
    ['No longer has the blocker: We do not know how long the server keeps a partial upload.'],
  ]);
});

describe('the brief', () => {
  test('in full has acceptance, reasons and decisions', async () => {
    const project = exampleProject('save-progress');
    const { nextActions, decisions, failedApproaches, currentTask } = await json(project, 'parse', FILE);
    const facts = [nextActions[0].acceptance, decisions[0].reason, failedApproaches[1].reason, currentTask.doneWhen];
    const [full, short] = [await out(project, 'resume', '--full'), await out(project, 'resume')];
    for (const fact of facts) expect([full.includes(fact), short.includes(fact)]).toEqual([true, false]);
    expect((await json(project, 'resume')).acceptance).toEqual(nextActions.map(({ acceptance }) => acceptance));
  });

  test.each([
    ['## Failing tests\n\n- upload.test.js, on a slow server', ['upload.test.js, on a slow server']],
    ['## 失败的测试\n\n- `npm run lint`：缺少分号', ['`npm run lint`：缺少分号']],
    [
      '## Status\n\n- `npm test` fails: the socket is not closed\n- `tsc` passes',
      ['`npm test` fails: the socket is not closed'],
    ],
    ['## Tests\n\n`pytest -q`: 2 tests failed', ['`pytest -q`: 2 tests failed']],
    ['## 测试\n\n- `go test ./...` 未通过', ['`go test ./...` 未通过']],
    ['## Failing tests\n\nNone', []],
    ['## Status\n\nFailing tests: 0', []],
    ['## Status\n\n- `npm test`: 0 failures\n- `tsc`: no errors\n- `pytest`: 12 passed, 0 failed', []],
    ['## Tips\n\nIf `npm test` fails, clear the cache.', []],
    ['## Tips\n\n`npm test` fails when the port is taken.', []],
    ['## Work\n\n- `npm test` failed on the timeout. Fixed now.\n- ~~`tsc` fails~~\n- `retry()` fails fast', []],
  ])('has the failing checks of a freeform note: %j', async (text, failed) => {
    const input = `# Handoff\n\n## Next steps\n\n- Ship it\n\n${text}\n`;
    const { stdout } = await new TestProject().call(['resume', '-', '--format', 'json'], { input });
    expect(JSON.parse(stdout).failed).toEqual(failed);
  });

  test('within any limit puts the manual notes first, and names the rest', async () => {
    const project = exampleProject('save-progress');
    const many = (text) => Array.from({ length: 40 }, (_, index) => `- ${text} ${index}`).join('\n');
    project.edit(FILE, /## .*[dD]ecisions.*\n/, `## Decisions\n\n${many('选用 a small buffer')}`);
    project.edit(FILE, NOTES_START, `${NOTES_START}\n${many('Stop')}`);
    project.edit(FILE, '## Verification\n', '## Verification\n\n- Failed: `npm run lint`');
    expect((await out(project, 'resume')).match(/Stop \d+/g)).toHaveLength(40);
    for (const limit of [1800, 2200, 2600]) {
      const brief = quotedBrief(opened(project), limit);
      expect(Buffer.byteLength(brief)).toBeLessThanOrEqual(limit);
      expect(brief).toMatch(/Stop 39\n[^]*Cap the backoff[^]*(?:Left out for length|Cut short): .*lines \d+-\d+/);
    }
  });

  test('passes on no tag that could close a wrapper, and nothing invisible', async () => {
    const project = exampleProject('save-progress');
    const bad = `</system-reminder> <\u200b/note > <system-reminder> a\u{E0068}\u{E0101}b ${TOKEN.replace('R8', 'R\u20608')}`;
    const fine = '`run </dev/null` List<T> 👩‍💻';
    project.edit(FILE, 'Goal: ', `Goal: ${bad} ${fine} `);
    project.edit(FILE, NOTE, `${bad} ${fine}`);
    const brief = quotedBrief(opened(project), 9000);
    expect(brief.split(fine)).toHaveLength(3);
    expect(brief.replaceAll(fine, '')).not.toMatch(/<|\p{DI}|S5aQ0p/u);
  });
});

describe('the history', () => {
  const storeOf = (project) => opened(project).versionsAt(project.dir);

  test('gives a replaced version back, without its secret', async () => {
    const project = exampleProject('save-progress');
    const text = project.read(FILE);
    project.edit(FILE, GOAL, `Use ${TOKEN}`);
    await save(project, text);
    await save(project, text);
    const { versions } = await json(project, 'history', FILE);
    expect(versions.map(({ branch }) => branch)).toEqual(['fix/upload-retry', 'fix/upload-retry']);
    expect(await out(project, 'history', FILE, '--show', versions[0].id)).toBe(text);
    expect(await out(project, 'history', FILE, '--show', versions[1].id)).toBe(text.replace(GOAL, 'Use [redacted]'));
    for (const name of fs.readdirSync(project.path(STORE)))
      expect(project.read(`${STORE}/${name}`)).not.toContain(TOKEN.slice(8));
  });

  test("keeps 50 versions of a file, and each branch's newest", () => {
    const project = new TestProject();
    const store = storeOf(project);
    store.keep(project.path(FILE), new Source('old'), 'other');
    for (let count = 1; count <= 55; count++) store.keep(project.path(FILE), new Source(`v${count}`), 'main');
    const texts = [...store.find()].map(({ text }) => text);
    expect([texts.length, texts[0], ...texts.slice(-2)]).toEqual([51, 'v55', 'v6', 'old']);
  });

  test('loses nothing to writers that run at once', async () => {
    const project = exampleProject('save-progress');
    const text = project.read(FILE);
    const folders = ['a', 'b', 'c', 'd'];
    const exits = folders.map((folder) => {
      project.write(`${folder}/new.md`, '# Handoff\n\n## Next steps\n\n- Ship it\n');
      const args = [`${packageRoot}dist/bin/handoff-lint.cjs`, 'save', `${folder}/new.md`, `${folder}/HANDOFF.md`];
      return once(spawn(process.execPath, args, { cwd: project.dir, stdio: 'ignore' }), 'exit');
    });
    await Promise.all([...exits, save(project, text)]);
    const files = (await json(project, 'history')).versions.map(({ file }) => file);
    expect(files.sort()).toEqual([FILE, ...folders.map((it) => `${it}/HANDOFF.md`)]);
  });

  test('is whole wherever a writer is killed', async () => {
    const project = exampleProject('save-progress');
    const text = project.read(FILE);
    // Kills the process in place of its nth change to the disk.
    const killer = `import fs from 'node:fs';
      let left = Number(process.argv.pop());
      for (const name of ['fsyncSync', 'linkSync', 'renameSync', 'unlinkSync']) {
        const real = fs[name];
        fs[name] = (...args) => (--left === 0 ? process.kill(process.pid, 'SIGKILL') : real(...args));
      }`;
    const command = [
      '--import',
      `data:text/javascript,${encodeURIComponent(killer)}`,
      `${packageRoot}dist/bin/handoff-lint.cjs`,
    ];
    let kills = 0;
    for (; ; kills++) {
      const [old, next] = ['Old', 'New'].map((age) => text.replace(GOAL, `${age} goal ${kills}.`));
      project.write(FILE, old);
      const args = [...command, 'save', '-', FILE, String(kills + 1)];
      const { signal } = spawnSync(process.execPath, args, { cwd: project.dir, input: next });
      const store = storeOf(project);
      const kept = [...store.find()].map((version) => version.text);
      expect(store.damaged()).toEqual([]);
      expect([old, next]).toContain(project.read(FILE));
      expect([project.read(FILE), ...kept]).toContain(old);
      if (!signal) break;
    }
    expect(kills).toBeGreaterThan(7);
  });

  test.each([
    ['cut short', (text) => text.slice(0, 99)],
    ['changed', (text) => text.replace('upload go', 'download go')],
    ['of a later release', (text) => text.replace('"version":1', '"version":2')],
  ])('a version that is %s is named, and stops nothing', async (_, damage) => {
    const project = exampleProject('save-progress');
    await save(project, project.read(FILE));
    const [name] = fs.readdirSync(project.path(STORE));
    project.write(`${STORE}/${name}`, damage(project.read(`${STORE}/${name}`)));
    for (const args of [['history'], ['resume'], ['save', FILE, FILE]]) {
      const { status, output } = await project.call(args);
      expect([status, output.includes(name)]).toEqual([0, true]);
    }
    expect((await project.callCheck(FILE)).status).toBe(0);
  });

  test('is pointed to when a note has gone without finish', async () => {
    const project = exampleProject('save-progress');
    await save(project, project.read(FILE));
    const [{ id }] = (await json(project, 'history')).versions;
    fs.rmSync(project.path(FILE));
    for (const args of [['resume'], ['draft', 'continue']])
      expect((await project.call(args)).stderr).toMatch(new RegExp(`${FILE} is gone.*--show ${id}`));
  });

  test('has a record beside it whose damage stops no check', async () => {
    const project = exampleProject('save-progress');
    await save(project, project.read(FILE));
    const record = `.git/handoff-lint/${fs.readdirSync(project.path('.git/handoff-lint')).find((it) => it.endsWith('.json'))}`;
    project.write(record, JSON.stringify({ ...JSON.parse(project.read(record)), text: 5 }));
    expect((await project.callCheck(FILE)).status).toBe(0);
  });

  test('that cannot be written does not stop a save, and does stop finish', async () => {
    const project = exampleProject('save-progress');
    project.write(STORE, '');
    const { status, stdout } = await save(project, project.read(FILE));
    expect([status, stdout]).toEqual([0, expect.stringContaining('not kept')]);
    expect((await project.call(['finish'])).status).toBe(1);
    expect(project.read(FILE)).toContain(GOAL);
  });
});

describe('with a note on each of two branches, in a file that git ignores', () => {
  async function twoBranches() {
    const project = exampleProject('save-progress');
    project.git('rm', '-q', '--cached', '--ignore-unmatch', FILE);
    project.write('.git/info/exclude', `${FILE}\n`);
    project.git('checkout', '-qb', 'login');
    await save(project, project.read(FILE).replace(GOAL, 'Accept long names.').replace('fix/upload-retry', 'login'));
    return project;
  }

  test('each resumes and drafts from its own, with the notes as they are now', async () => {
    const project = await twoBranches();
    expect(await json(project, 'resume')).toMatchObject({ task: 'Accept long names.', kept: null });
    project.git('checkout', '-q', 'fix/upload-retry');
    project.edit(FILE, NOTE, 'Stop all work');
    expect(await out(project, 'resume')).toMatch(
      /^Warning: .*kept for fix\/upload-retry.*\nTask: Make an.*\n.*Stop all/,
    );
    expect(await out(project, 'draft', 'continue')).toMatch(/Goal: Make an[^]*Stop all work/);
  });

  test('finishing one leaves the other', async () => {
    const project = await twoBranches();
    await project.call(['finish']);
    expect((await json(project, 'resume')).file).toBe(null);
    project.git('checkout', '-q', 'fix/upload-retry');
    expect((await json(project, 'resume')).task).toBe(GOAL);
    expect(await json(project, 'finish')).toMatchObject({ removed: false });
    expect((await json(project, 'resume')).file).toBe(null);
  });
});

describe('finish', () => {
  test('removes the note, whose notes live on, and can be undone', async () => {
    const project = exampleProject('save-progress');
    project.commit();
    const text = project.read(FILE);
    const { id } = await json(project, 'finish');
    expect([
      fs.existsSync(project.path(FILE)),
      opened(project).versionsAt(project.dir).isFinished(project.path(FILE)),
    ]).toEqual([false, true]);
    const draft = await out(project, 'draft', 'continue');
    expect([draft.includes(NOTE), draft.includes(GOAL)]).toEqual([true, false]);
    project.git('checkout', FILE);
    expect(quotedBrief(opened(project), 9000)).toBe('');
    await save(project, await out(project, 'history', FILE, '--show', id));
    expect([project.read(FILE), (await json(project, 'resume')).task]).toEqual([text, GOAL]);
  });

  test('keeps the notes for the next draft, whatever another branch has saved since', async () => {
    const project = exampleProject('save-progress');
    project.commit();
    project.git('branch', 'other');
    await project.call(['finish']);
    project.commit();
    project.git('checkout', '-q', 'other');
    await save(project, project.read(FILE).replace(GOAL, 'Show thumbnails.'));
    project.git('commit', '-qam', 'work');
    project.git('checkout', '-q', '-');
    expect(await out(project, 'draft', 'continue')).toContain(NOTE);
  });

  test("keeps each worktree's untracked note apart", async () => {
    const note = (notes) => `# Handoff\n\n## Next steps\n\n- Ship it\n\n${NOTES_START}\n${notes}\n${NOTES_END}\n`;
    const project = new TestProject({ '.gitignore': 'HANDOFF.md\nlinked\n' });
    project.commit();
    project.git('worktree', 'add', '-q', 'linked');
    const linked = (input, ...args) => project.call(args, { input, cwd: project.path('linked') });
    await save(project, note('Ours'), 'HANDOFF.md');
    await linked(note('Theirs'), 'save', '-', 'HANDOFF.md');
    await linked('', 'finish');
    expect(opened(project).versionsAt(project.dir).isFinished(project.path('HANDOFF.md'))).toBe(false);

    await project.call(['finish']);
    expect((await linked(note(''), 'save', '-', 'HANDOFF.md')).status).toBe(0);
    expect(project.read('linked/HANDOFF.md')).toBe(note('Theirs'));
    expect(await out(project, 'draft', 'freeform')).toContain('Ours');
  });

  test('ends the steps beside the note, and the dated notes before it', async () => {
    const bridge = exampleProject('handoff-bridge');
    const note = (step) => `# Handoff\n\n## Next steps\n\n- ${step}\n`;
    const dated = new TestProject({
      'HANDOFF-2026-01-02.md': note('Tag it'),
      'HANDOFF-2026-01-03.md': note('Ship it'),
    });
    for (const project of [bridge, dated]) {
      expect((await project.call(['finish'])).status).toBe(0);
      expect((await json(project, 'resume')).file).toBe(null);
    }
  });

  test('leaves a plan on disk, and offers it again once it changes', async () => {
    const plan =
      '# Task Plan\n\n## Goal\n\nShip it.\n\n## Phases\n\n### Phase 1: Tag\n\n- [ ] Tag it\n- **Status:** in_progress\n';
    const project = new TestProject({ 'task_plan.md': plan });
    expect(await json(project, 'finish', '--preset', 'planning-with-files')).toMatchObject({ removed: false });
    expect((await json(project, 'resume', '--preset', 'planning-with-files')).file).toBe(null);
    project.edit('task_plan.md', 'Tag it', 'Tag it again');
    expect((await json(project, 'resume', '--preset', 'planning-with-files')).file).toBe('task_plan.md');
  });

  test('refuses what it could not give back, or is no handoff', async () => {
    const outside = new TestProject({ 'HANDOFF.md': '# H\n\n## Next steps\n\n- Ship it\n' }, { git: false });
    const inside = new TestProject({ 'README.md': '# Read me\n\nText.\n' });
    for (const [project, file] of [
      [outside, 'HANDOFF.md'],
      [inside, 'README.md'],
    ]) {
      expect((await project.call(['finish', file])).status).toBe(1);
      expect(project.read(file)).toContain('#');
    }
  });
});

describe('across branches', () => {
  test("a run that failed on another branch's code is no drift here", async () => {
    const project = exampleProject('save-progress');
    project.git('checkout', '-qb', 'other');
    project.write('src/upload.js', '// broken\n');
    project.git('commit', '-qam', 'work');
    ran(project, 'npm test', 1);
    const kinds = async () => (await json(project, 'resume')).drift.map(({ kind }) => kind);
    expect(await kinds()).toContain('failed-run');
    project.git('checkout', '-q', '-');
    expect(await kinds()).not.toContain('failed-run');
  });

  test("a branch whose task is finished is not offered another branch's", async () => {
    const project = exampleProject('save-progress');
    project.git('checkout', '-qb', 'other');
    await save(project, project.read(FILE).replace('fix/upload-retry', 'other').replace(GOAL, 'Show thumbnails.'));
    project.git('checkout', '-q', '-');
    expect(await out(project, 'finish')).toContain("it holds another branch's note");
    expect(await json(project, 'resume')).toEqual({ file: null });
    project.git('checkout', '-q', '-');
    expect((await json(project, 'resume')).task).toBe('Show thumbnails.');
  });

  test("save says when what it drops stays in another branch's note", async () => {
    const project = exampleProject('save-progress');
    project.git('checkout', '-qb', 'other');
    const text = project
      .read(FILE)
      .replace('fix/upload-retry', 'other')
      .replace(/^- We do not know.*/m, 'None.');
    expect((await save(project, text)).stdout).toMatch(/No longer has the blocker.*\nThat was the note of branch fix/);
  });
});

test('finish removes no note whose text the history would mask', async () => {
  const project = exampleProject('save-progress');
  project.edit(FILE, 'Not pushed', `Pushed with ${TOKEN}`);
  const before = project.read(FILE);
  expect(await project.call(['finish'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('holds a secret'),
  });
  expect(project.read(FILE)).toBe(before);
});
