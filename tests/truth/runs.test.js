import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { changedSince, currentRuns, lineFrom, runsFor } from '../../src/evidence/recorded-passes.ts';
import { Note } from '../../src/project/note.ts';
import { Project } from '../../src/project/project.ts';
import { MOST_RUNS, recordRun, recordShellLine } from '../../src/project/runs/runs.ts';
import { redactArguments } from '../../src/secrets/arguments.ts';
import { commandOf } from '../../src/shell/command.ts';
import { exampleProject } from '../support/examples.js';
import { bin, TestProject } from '../support/project.js';

const STORE = '.git/handoff-lint/runs';
const noteIn = (project) => new Note(new Project({ cwd: project.dir }), 'HANDOFF.md');
const runsIn = (project) => runsFor(noteIn(project));
const changed = (project) => changedSince(noteIn(project), runsIn(project)[0]);
const record = (project, line, status = 0, folder = '.') =>
  recordShellLine(new Project({ cwd: project.dir }), line, project.path(folder), status);

async function findings(project, file = 'HANDOFF.md') {
  return (await project.callCheck(file)).messages.filter(({ ruleId }) => /-pass$/.test(ruleId));
}

describe('the fingerprint', () => {
  test('goes by content: commits, staging, touching and undoing are no change', () => {
    const project = exampleProject();
    project.git('config', 'core.autocrlf', 'true');
    project.write('src/upload.js', '// changed\r\n');
    project.write('src/新 file.js', '// new\n');
    project.write('fixture.json', '{}');
    fs.symlinkSync('upload.js', project.path('src/link.js'));
    fs.rmSync(project.path('test/upload.test.js'));
    const before = fs.readdirSync(project.path('.git/objects'), { recursive: true });
    const index = fs.readFileSync(project.path('.git/index'));
    record(project, 'npm test');
    expect(fs.readdirSync(project.path('.git/objects'), { recursive: true })).toEqual(before);
    expect(fs.readFileSync(project.path('.git/index'))).toEqual(index);

    project.git('add', '-A');
    expect(changed(project).all).toEqual([]);
    project.write('HANDOFF.md', '# Note\n');
    project.commit();
    project.write('draft.json', '{}');
    expect(changed(project).all).toEqual([]);
    fs.rmSync(project.path('draft.json'));
    project.write('src/upload.js', '// other\r\n');
    project.write('docs/upload.md', '# Other\n');
    expect(changed(project)).toEqual({ all: ['docs/upload.md', 'src/upload.js'], code: ['src/upload.js'] });
    project.commit();
    project.write('src/upload.js', '// changed\r\n');
    expect(changed(project).code).toEqual([]);
  });

  test('spans the first commit', () => {
    const project = new TestProject({ 'a.js': '1', 'b.js': '2' });
    record(project, 'npm test');
    project.write('b.js', '3');
    project.commit();
    expect(changed(project).code).toEqual(['b.js']);
  });

  test('looks into submodules', () => {
    const project = exampleProject();
    project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', exampleProject().dir, 'lib');
    record(project, 'npm test');
    project.commit();
    expect(changed(project).all).toEqual([]);
    project.write('lib/src/upload.js', '// changed\n');
    expect(changed(project).code).toEqual(['lib/src/upload.js']);
  });
});

describe('the store', () => {
  test('keeps the last run of a command in each folder', () => {
    const project = exampleProject();
    project.write('web/package.json', '{}');
    record(project, 'npm test', 1);
    record(project, 'npm run test', 0, 'src');
    record(project, 'cd web && npm test', 2);
    record(project, 'cd nowhere && npm test', 1);
    const note = noteIn(project);
    expect(currentRuns(note).map((run) => [lineFrom(note, run), run.status])).toEqual([
      ['cd web && npm test', 2],
      ['npm run test', 0],
    ]);
  });

  test('is bounded, and what a killed writer left goes too', () => {
    const project = exampleProject();
    project.write(`${STORE}/left.tmp`, '');
    fs.utimesSync(project.path(`${STORE}/left.tmp`), 1, 1);
    for (let n = 0; n <= MOST_RUNS; n++) record(project, `npm test -- ${n}`);
    expect(fs.readdirSync(project.path(STORE))).toHaveLength(MOST_RUNS);
    expect(runsIn(project)).toHaveLength(MOST_RUNS);
  });

  test('holds no secret', () => {
    const project = exampleProject();
    const [token, password] = [
      ['ghp', 'Zx81kQm2Lw9Vb4Nc7Rt5Yh3Jd6Fg0Ps1Ae8U'].join('_'),
      ['Tq7', 'vLm2', 'Rw9'].join('x'),
    ];
    project.write(`${token}.js`, '');
    for (const words of [
      [token],
      ['--password', password],
      [`--password=${password}$'`],
      [`DB_PASSWORD=${password}`],
      ['--password', `${password} and more`],
      ['mysql', `-p${password}#$x`],
      ['-H', `Authorization: Bearer ${password.repeat(3)}`],
    ]) {
      expect(recordRun(new Project({ cwd: project.dir }), commandOf(['env', ...words]), 0)).toBeUndefined();
      expect(JSON.stringify(runsIn(project))).not.toMatch(new RegExp(`${token.slice(-8)}|${password}`));
    }
  });

  test('holds nothing that the shell took from a secret variable', () => {
    const key = ['Hn4', 'cXw8', 'Kd2'].join('q');
    const environment = { SMOKE_API_KEY: key, TARGET: 'staging7', PWD: '/home/ann/Work2024' };
    expect(redactArguments(['./smoke.sh', 'staging7', `/v1/${key}`, environment.PWD], environment)).toEqual([
      './smoke.sh',
      'staging7',
      '/v1/[redacted]',
      environment.PWD,
    ]);
  });

  test.each([
    ['pytest', '-k', 'token and not slow'],
    ['npm', 'test', '--', '-t', 'password reset sends 2 mails'],
    ['sh', '-c', 'npm run build && npm test'],
    ['mocha', '--grep', 'API key: is rejected when expired'],
  ])('keeps a harmless command whole: %s %s %s', (...words) => {
    expect(redactArguments(words, {})).toEqual(words);
  });

  test.each(['', '{"version":1}', 'null', '{"version":2}'])(
    'names a damaged record, and checks the rest: %j',
    async (text) => {
      const project = exampleProject('save-progress');
      record(project, 'npm test', 1);
      project.write(`${STORE}/bad.json`, text);
      expect((await project.call(['check'])).stderr).toContain(`${STORE}/bad.json`);
      expect((await findings(project, 'CONTINUE.md')).map(({ ruleId }) => ruleId)).toEqual([
        'no-false-pass',
        'no-false-pass',
      ]);
    },
  );
});

describe('a note', () => {
  async function linesWithFindings(project, lines) {
    project.write('HANDOFF.md', `# Handoff\n\n${lines.join('\n\n')}\n`);
    return (await findings(project)).map(({ line }) => project.read('HANDOFF.md').split('\n')[line - 1]);
  }

  test('calls a command passed in many ways', async () => {
    const project = exampleProject();
    record(project, 'npm test', 1);
    const lines = [
      '`npm test` passes. We should ship.',
      'I ran `npm run test`: all 12 tests pass.',
      '`npm run build` and `npm test` are green.',
      '`npm test` and `npm run build` both pass with no errors.',
      '`npm test` passes, but `npm run lint` fails.',
      '- ✅ `npm test`',
      '- **Passed:** `$ npm test 2>&1`',
      '`handoff-lint run -- npm test` → 12/12',
      '`npm run build && npm test` succeeded.',
      'So far npm test passes.',
      'The build is fine on every target, and `npm test` is clean.',
      '`npm test` 全部通过。',
      '`npm test` が成功した。',
    ];
    expect(await linesWithFindings(project, lines)).toEqual(lines);
  });

  test('may speak of a failed command in other ways', async () => {
    const project = exampleProject();
    record(project, 'npm test', 1);
    const lines = [
      'Run `npm test` first.',
      '`npm test` fails.',
      '`npm test` does not pass.',
      '`npm test`: 11 passed, 1 failed.',
      '`npm test`: 11/12 pass.',
      '`npm test` passes except for the empty case.',
      '`npm test` passed before the refactor.',
      '`npm test` passes on main.',
      'Done when `npm test` passes.',
      'Make sure that `npm test` is green.',
      'Is `npm test` green?',
      'Get `npm test` green.',
      'Fails: `npm test`, passes: `npm run lint`.',
      "I couldn't run `npm test`, `npm run lint` passes.",
      '- [ ] `npm test` passes',
      '~~`npm test` passes~~',
      '`npm test -- upload` passes, and npm test upload passes.',
      '`cd web && npm test` passes.',
      '`npm test` 未通过。',
      '确保 `npm test` 通过。',
      '`npm test` が成功すること。',
      '```\nnpm test passes\n```',
      '## Acceptance criteria\n\n- `npm test` passes',
      '## Next steps\n\n- `npm test` green',
    ];
    expect(await linesWithFindings(project, lines)).toEqual([]);
  });

  test.each([
    ['npm test, 12 of 12', 1],
    ['`npm test`, with the error cases', 1],
    ['`npm run lint` (`npm test` still fails)', 0],
    ['npm test -- upload', 0],
    ['`npm test` in `web`', 0],
  ])('lists %j as passed', async (item, count) => {
    const project = exampleProject('save-progress');
    project.write('web/package.json', '{}');
    record(project, 'npm test', 1);
    project.edit('CONTINUE.md', ': `npm test` passes', ' in 3 tries');
    project.edit('CONTINUE.md', '`npm test`, 12 of 12', item);
    expect(await findings(project, 'CONTINUE.md')).toHaveLength(count);
  });

  test('gets only a warning once anything has changed since the failure', async () => {
    const project = exampleProject('save-progress');
    record(project, 'DB=pg npm test', 1, 'src');
    project.edit('CONTINUE.md', '`npm test`, 12', '`DB=pg npm test`, 12');
    project.write('docs/upload.md', '# Mended\n');
    expect(await findings(project, 'CONTINUE.md')).toMatchObject([
      {
        severity: 'warning',
        message: expect.stringContaining('failed with status 1, before "docs/upload.md" changed'),
        hint: expect.stringContaining('handoff-lint run -- env DB=pg npm test'),
      },
    ]);
  });
});

describe('run', () => {
  test('passes input, output, options and the status through, and credits no code that the command changed', () => {
    const project = exampleProject();
    const script = 'cat; echo "$1" >&2; echo changed > src/upload.js; exit 3';
    const result = project.run(['run', '--', 'sh', '-c', script, 'sh', '--help'], { input: 'in' });
    expect(result).toMatchObject({ status: 3, stdout: 'in', stderr: '--help\n' });
    expect([runsIn(project), currentRuns(noteIn(project))]).toMatchObject([[{ status: 3 }], []]);
  });

  test.each([
    ['no-such-program', 127],
    ['./package.json', 126],
  ])('a command that cannot start is no pass: %s', async (program, status) => {
    const project = exampleProject();
    expect(await project.call(['run', '--', program])).toMatchObject({
      status,
      stderr: expect.stringContaining(program),
    });
    expect(runsIn(project)).toMatchObject([{ status }]);
  });

  test('a store that cannot be written changes no result', async () => {
    const project = exampleProject();
    project.write(STORE, '');
    expect(await project.call(['run', '--', 'true'])).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('not recorded'),
    });
  });

  test.each([[[]], [['--']], [['true']]])('needs a command after --: %j', async (args) => {
    expect((await exampleProject().call(['run', ...args])).status).toBe(2);
  });

  test.each([
    ['echo ready; exec sleep 60', [null, 'SIGTERM'], 143],
    ['trap "exit 7" TERM; echo ready; while :; do sleep 0.05; done', [7, null], 7],
  ])('passes a signal on: %s', async (script, end, status) => {
    const project = exampleProject();
    const child = spawn(process.execPath, [bin, 'run', '--', 'sh', '-c', script], { cwd: project.dir });
    await once(child.stdout, 'data');
    child.kill('SIGTERM');
    expect(await once(child, 'exit')).toEqual(end);
    expect(runsIn(project)).toMatchObject([{ status }]);
  });
});
