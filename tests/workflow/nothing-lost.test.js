import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { replaceFile } from '../../src/project/write.ts';
import { builtInFormat } from '../../src/schema/format.ts';
import { writeDocument } from '../../src/write/write-document.ts';
import { NOTES_END, NOTES_START, seeded } from '../support/arbitraries.js';
import { exampleProject } from '../support/examples.js';
import { TestProject } from '../support/project.js';

const FILE = 'CONTINUE.md';
const PASSWORD = ['r4', 'Wn8xC', 'u2Jd'].join('');
const SHIFT = '---\nbranch: {branch}\nowner: {name}\n---\n\n# Shift\n\n## Next up\n\n{what comes next}\n';

/** The file after `parse`, any change to the data, and `save`. */
async function roundTrip(project, file, change = () => {}, ...options) {
  const data = JSON.parse((await project.call(['parse', file, ...options])).stdout);
  change(data);
  const saved = await project.call(['save', '-', file, ...options], { input: JSON.stringify(data) });
  expect(saved.stderr).toBe('');
  return project.read(file);
}

describe('the mask', () => {
  test('is refused in any file', () => {
    const project = new TestProject();
    for (const file of ['a.md', 'handoff-lint/a.md', '.git/hooks/pre-commit']) {
      for (const content of ['a\uFDD0', Buffer.from('a\uFDD0')])
        expect(() => replaceFile(project.path(file), content, undefined)).toThrow('U+FDD0');
    }
  });

  test('in restored notes becomes a label', async () => {
    const project = exampleProject('save-progress');
    const input = project.read(FILE).replace(/(?<=start -->\n)[^]*(?=<!--)/, '');
    project.edit(FILE, 'mobile client', `mobile client (password: ${PASSWORD})`);
    await project.call(['accept', FILE]);
    project.write(FILE, '');
    expect((await project.call(['save', '-', FILE], { input })).status).toBe(0);
    expect(project.read(FILE)).toContain('mobile client (password: [redacted]');
  });
});

describe('parse, then save', () => {
  test('a tick stays with its item when the list is edited', async () => {
    const project = new TestProject({ 'HANDOFF.md': '# H\n\n## Next steps\n\n- [x] Tag it\n- [ ] Ship it\n- Rest\n' });
    const text = await roundTrip(project, 'HANDOFF.md', (data) => data.nextSteps.reverse());
    expect(text).toContain('1. Rest\n2. [ ] Ship it\n3. [x] Tag it\n');
  });

  test("a step's box follows its status", async () => {
    const project = new TestProject({ 'todolist.md': '- [x] Tag it\n- [ ] Ship it\n' });
    const finishAll = ({ steps }) => steps.forEach((step) => (step.status = 'done'));
    expect(await roundTrip(project, 'todolist.md', finishAll, '--schema', 'todolist')).toBe(
      '1. [x] Tag it\n2. [x] Ship it\n',
    );
  });

  test('front matter keeps its lines, and takes a changed value', async () => {
    const yaml = (branch) => `---\ntitle: A\n# who reviews\nreview:\n  team: [a, b]\nbranch: ${branch}\nz: 1\n---\n`;
    const rest = '\n# H\n\n## Next steps\n\n1. Ship it\n';
    const project = new TestProject({ 'HANDOFF.md': yaml("'main' # ours") + rest });
    expect(await roundTrip(project, 'HANDOFF.md')).toBe(yaml("'main' # ours") + rest);
    expect(await roundTrip(project, 'HANDOFF.md', (data) => (data.branch = 'fix/a'))).toBe(yaml('fix/a') + rest);
  });

  test("a template's keys are drafted as front matter, and may hold further keys", async () => {
    const note =
      '---\nbranch: main\nowner:\n  team: core\n  rota: weekly\n---\n\n# Shift\n\n## Next up\n\n- Ship it.\n';
    const project = new TestProject({ 'shift.md': SHIFT });
    expect((await project.call(['draft', 'shift.md'])).stdout).toMatch(
      /^---\nbranch: main\nowner: "\[TODO: .*\]"\n---/,
    );
    project.write('today.md', note);
    expect(await roundTrip(project, 'today.md', undefined, '--schema', 'shift.md')).toBe(note);
  });

  test('a value that was found in other text is written twice only once it differs', async () => {
    const note = '# H\n\n## Background\n\nBranch: `main`\n\nNext: ship it.\n';
    const project = new TestProject({ 'HANDOFF.md': note });
    expect(await roundTrip(project, 'HANDOFF.md', (data) => expect(data.branch).toBe('main'))).toBe(note);
    expect(await roundTrip(project, 'HANDOFF.md', (data) => (data.branch = 'fix/a'))).toContain('- Branch: fix/a\n');
  });

  test('a sentence after None stays a remark', async () => {
    const note = '# H\n\n## Next steps\n\n- Ship it\n\n## Blockers\n\nNone. All were lifted.\n';
    expect(await roundTrip(new TestProject({ 'HANDOFF.md': note }), 'HANDOFF.md')).toContain('None. All were lifted.');
  });

  test('words that the data has no place for are named', async () => {
    const input = '# H\n\n## Next steps\n\n- Ship it\n\n- Branch: main\n';
    const project = new TestProject({}, { git: false });
    expect((await project.call(['parse', '-'], { input })).stderr).toBe('');
    const twice = '# H\n\n- Branch: main\n- Branch: release\n\n## Next steps\n\n- Ship it\n';
    expect((await project.call(['parse', '-'], { input: twice })).stderr).toContain('1 line (4)');
  });
});

describe('what goes in comes out, or is said to be left out', () => {
  // prettier-ignore
  const PIECES = [
    'W', '- W', '- [x] W', '- [ ] W', '1. W\n   - W', '> W', '### W\n\nW', '## W\n\nW', '```\nW\n```', '<!-- W -->',
    '| W | W |\n| - | - |\n| W | W |', '- W: W', '**W:** W', '[W]: https://example.test/W', '- W[^W]\n\n[^W]: W',
    '<details><summary>W</summary>\n\nW\n\n</details>', '- W\n  - [x] W', '- Reason: W', '- Branch: W', '---\n\nW',
  ];
  const KEYS = ['W: W', 'W:\n  W: W', 'W:\n  - W\n  - W: W', 'W: W # W', 'W: |\n  W\n  W'];
  const additions = fc.record({
    keys: fc.array(fc.constantFrom(...KEYS), { maxLength: 3 }),
    pieces: fc.array(fc.tuple(fc.nat(), fc.constantFrom(...PIECES)), { minLength: 1, maxLength: 4 }),
  });

  /** The note with the additions, in which each word is unlike any other. */
  function grown(note, { keys, pieces }) {
    const blocks = note.trimEnd().split('\n\n');
    for (const [place, piece] of pieces) blocks.splice(1 + (place % blocks.length), 0, piece.replaceAll('W', '§'));
    const top = keys.length > 0 ? `---\n${keys.join('\n').replaceAll('W', '§')}\n---\n\n` : '';
    const words = [];
    const next = () =>
      words[words.push(`zq${String.fromCharCode(97 + (words.length % 26), 97 + words.length / 26)}`) - 1];
    return { text: `${top}${blocks.join('\n\n')}\n`.replaceAll('§', next), words };
  }

  const FREEFORM = `# Upload\n\n## Goal\n\nResume it.\n\n## Next steps\n\n- Ship it\n\n${NOTES_START}\nWait.\n${NOTES_END}\n`;
  describe.each([
    ['continue', () => exampleProject('save-progress').read(FILE)],
    ['handoff', () => exampleProject('handoff-bridge').read('HANDOFF.md')],
    ['freeform', () => FREEFORM],
  ])('%s', (schema, noteOf) => {
    test('through data', async () => {
      const [note, project] = [noteOf(), new TestProject({}, { git: false })];
      const holds = async (added) => {
        const { text, words } = grown(note, added);
        const { stdout, stderr } = await project.call(['parse', '-', '--schema', schema], { input: text });
        const written = writeDocument(builtInFormat(schema), JSON.parse(stdout), 'en');
        const named = /lines? \((.*)\)/.exec(stderr)?.[1].split(', ') ?? [];
        const unnamed = text.split('\n').filter((_, index) => !named.includes(String(index + 1)));
        expect(words.filter((word) => !written.includes(word) && unnamed.join().includes(word))).toEqual([]);
        for (const [marked] of unnamed.join('\n').matchAll(/\[[ x]\] zq\w+|\[\^?zq\w+\]: /g))
          expect(written).toContain(marked);
        if (added.keys.length > 0) expect(written.split('\n---\n')[0]).toBe(text.split('\n---\n')[0]);
      };
      await fc.assert(fc.asyncProperty(additions, holds), seeded(60));
    });

    test('through a draft, but for results and what is done', async () => {
      const [note, project] = [noteOf(), new TestProject({}, { git: false })];
      const holds = async (added) => {
        const { text, words } = grown(note, added);
        project.write('old.md', text);
        const { stdout, stderr, status } = await project.call(['draft', schema, '--from', 'old.md']);
        expect(status).toBe(0);
        const data = JSON.parse((await project.call(['parse', 'old.md', '--schema', schema])).stdout);
        const { snapshot, progress, gitState, verification, lastSession, branch } = data;
        const renewed = JSON.stringify([snapshot, progress?.verified, gitState, verification, lastSession, branch]);
        const done = text.match(/\[x\] .*(?:\n\n?(?: .*|```[^`]*```|- Reason.*))*/g)?.join() ?? '';
        const lost = words.filter((word) => !(stdout + renewed + done).includes(word));
        if (lost.length > 0) expect(stderr, lost.join()).toContain('the draft lacks');
      };
      await fc.assert(fc.asyncProperty(additions, holds), seeded(40));
    });
  });
});

describe('a draft', () => {
  test('keeps front matter, the introduction and the definitions of its links', async () => {
    const project = exampleProject('save-progress');
    const top = '---\nreview:\n  team: billing\n---\n\n# CONTINUE\n\nAsked for by [support][s].\n';
    project.edit(FILE, '# CONTINUE\n', top);
    project.edit(FILE, '## Important', '[s]: https://example.test/7\n\n## Important');
    const { stdout, stderr } = await project.call(['draft', 'continue']);
    for (const kept of ['---\nreview:\n  team: billing\n---\n', '[support][s].', '\n[s]: https://example.test/7\n'])
      expect(stdout).toContain(kept);
    expect(stderr).toBe('');
  });

  test('prints nothing that a terminal would obey', async () => {
    const project = exampleProject('save-progress');
    project.write(
      FILE,
      `---\nnote: a\x9bb\n---\n${project.read(FILE).replace(/mobile|backoff|Snapshot/g, '$&\x1b[2J\u202e')}`,
    );
    const { output } = await project.call(['draft', 'continue']);
    expect(output).toContain('mobile');
    for (const character of ['\x1b', '\x9b', '\u202e']) expect(output).not.toContain(character);
  });

  test.each([
    ['everything', (draft) => `<!--lint disable-->\n\n${draft}`],
    ['one rule', (draft) => `<!--lint disable no-placeholders-->\n\n${draft}\n<!--lint enable-->\n`],
    ['each block', (draft) => draft.replace(/^#+ .*\n/gm, '$&\n<!--lint ignore-->\n')],
    ['bare headings', (draft) => `<!--lint disable-->\n\n${draft.replace(/^[^#<\n].*\n/gm, '')}`],
  ])('cannot be saved blank behind a comment: %s', async (_, wrap) => {
    const project = exampleProject('save-progress');
    const before = project.read(FILE);
    const input = wrap((await project.call(['draft', 'continue'])).stdout);
    const { status, stderr } = await project.call(['save', '-', FILE], { input });
    expect([status, project.read(FILE)]).toEqual([1, before]);
    expect(stderr).toContain('lint disable');
  });

  test.each(['<!--lint ignore no-placeholders-->\n\nM', '<!--lint disable-->\n\nM\n\n<!--lint enable-->'])(
    'a comment still excuses a passage: %j',
    async (excuse) => {
      const project = exampleProject('save-progress');
      const input = project
        .read(FILE)
        .replace('## Next', `${excuse.replace('M', 'The page shows [TODO: price].')}\n\n## Next`);
      expect((await project.call(['save', '-', FILE], { input })).status).toBe(0);
    },
  );
});
