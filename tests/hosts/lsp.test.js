import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { exampleProject } from '../support/examples.js';
import { bin, TestProject } from '../support/project.js';
import { applyEdits, Editor, remarkServer } from './editor.js';
import { DECISIONS, install, NOTE, token } from './support.js';

const FILE = 'CONTINUE.md';
const codes = (diagnostics) => diagnostics.map(({ code }) => code);

function startWithRemarkrc(project) {
  install(project, 'remark');
  project.write('.remarkrc', '{"plugins": ["handoff-lint/save-progress"]}');
  return Editor.start(project, { args: remarkServer });
}

describe.each([
  ['our server', (project) => Editor.start(project)],
  ['a server with a .remarkrc', startWithRemarkrc],
])('%s', (_, start) => {
  test('checks unsaved text, and offers fixes', async () => {
    const project = exampleProject('save-progress');
    const editor = await start(project);
    const text = project.read(FILE);
    expect(await editor.open(FILE)).toEqual([]);

    const [typo, ...others] = await editor.type(FILE, text.replace('## Decisions', '## Decisoins'));
    expect(others).toEqual([]);
    expect(typo).toMatchObject({ code: 'required-sections', severity: 1, message: expect.stringContaining('Rename') });
    const line = text.split('\n').indexOf('## Decisions');
    expect(await editor.quickFixes(FILE, typo)).toEqual([
      { range: { start: { line, character: 3 }, end: { line, character: 12 } }, newText: 'Decisions' },
    ]);
    expect(await editor.type(FILE, '')).toMatchObject([{ severity: 1 }]);
  });

  test('formatting changes nothing', async () => {
    const project = exampleProject('save-progress');
    project.edit(FILE, NOTE, `+ __${NOTE}__  `);
    const editor = await start(project);
    expect(await editor.open(FILE, project.read(FILE).replaceAll('\n', '\r\n'))).toEqual([]);
    expect(await editor.format(FILE)).toBeNull();
  });

  test('asks git and reads the config afresh each time', async () => {
    const project = exampleProject('save-progress');
    const editor = await start(project);
    const edited = project.read(FILE).replace(`${NOTE}\n`, '');
    expect(await editor.open(FILE, edited)).toEqual([]);
    project.commit();
    expect(codes(await editor.type(FILE, edited))).toEqual(['manual-notes-edited']);
    project.write('.handoff-lint.json', '{"rules": {"manual-notes-edited": "off"}}');
    expect(codes(await editor.type(FILE, edited))).not.toContain('manual-notes-edited');
    project.write('.handoff-lint.json', '{"rules": {"nothing": "off"}}');
    expect(await editor.type(FILE, edited)).toMatchObject([{ code: 'config', severity: 1 }]);
  });
});

describe('our server', () => {
  test('leaves other Markdown alone', async () => {
    const editor = await Editor.start(new TestProject());
    expect(await editor.open('README.md', `+ __a__ ${token}`)).toEqual([]);
    expect(await editor.format('README.md')).toBeNull();
  });

  test.each([
    ['an editor that has no settings for it', { capabilities: { workspace: { configuration: true } } }],
    ['no workspace', { rootUri: null }],
    ['a file outside the workspace', { rootUri: 'file:///elsewhere' }],
  ])('works with %s', async (_, params) => {
    const editor = await Editor.start(new TestProject({}, { git: false }), params);
    const textDocument = { uri: 'untitled:Untitled-1', languageId: 'markdown', version: 1, text: '' };
    await editor.connection.sendNotification('textDocument/didOpen', { textDocument });
    expect(codes(await editor.open('交接 [1]/HANDOFF.md', token))).toContain('no-secrets');
  });

  test('checks the open files again when any is saved', async () => {
    const project = exampleProject('save-progress');
    project.edit(FILE, DECISIONS, '');
    const editor = await Editor.start(project);
    expect(codes(await editor.open(FILE))).toEqual(['required-sections']);
    project.write('.handoff-lint.json', '{"rules": {"required-sections": "warn"}}');
    const saved = { textDocument: { uri: editor.uri('.handoff-lint.json') } };
    expect(await editor.notify('textDocument/didSave', saved, FILE)).toMatchObject([{ severity: 2 }]);
  });

  test('offers a fix that reaches beyond its finding', async () => {
    const project = exampleProject('save-progress');
    const text = `\uFEFF${project.read(FILE)}`.replaceAll('\n', '\r\n');
    const decisions = /## Decisions[^]*?(?=## )/.exec(text)[0];
    const disordered = text.replace(decisions, '').replace('## ', `${decisions}## `);
    const editor = await Editor.start(project);
    const findings = await editor.open(FILE, disordered);
    expect(codes(findings)).toEqual(['section-order']);
    expect(applyEdits(disordered, await editor.quickFixes(FILE, findings[0]))).toBe(text);
  });

  test('checks only the last of the edits that arrive together, and clears a closed file', async () => {
    const project = exampleProject('save-progress');
    const editor = await Editor.start(project);
    await editor.open(FILE);
    const textDocument = { uri: editor.uri(FILE) };
    const edit = (text, index) => {
      const params = { textDocument: { ...textDocument, version: index + 2 }, contentChanges: [{ text }] };
      const body = JSON.stringify({ jsonrpc: '2.0', method: 'textDocument/didChange', params });
      return `Content-Length: ${body.length}\r\n\r\n${body}`;
    };
    editor.server.stdin.write(['a', 'b', 'c', token].map(edit).join(''));
    expect(codes(await editor.notify('$/nothing', {}, FILE))).toContain('no-secrets');
    expect(await editor.notify('textDocument/didClose', { textDocument }, FILE)).toEqual([]);
  });

  test('runs from the bundle alone, with a schema to compile and no native parser', async () => {
    const schema = { type: 'object', properties: { plan: { title: 'Plan', type: 'string' } }, required: ['plan'] };
    const project = new TestProject({
      '.handoff-lint.json': '{"files": {"SHIFT.md": "./shift.json"}}',
      'shift.json': JSON.stringify(schema),
    });
    fs.cpSync(path.dirname(bin), project.path('dist/bin'), { recursive: true });
    const editor = await Editor.start(project, { args: ['dist/bin/handoff-lint.cjs', 'lsp'] });
    expect(codes(await editor.open('SHIFT.md', '# Shift\n\n## Other\n\nText.\n'))).toContain('required-sections');
  });

  test("runs a preset's rules, whatever they log, and offers each of two fixes that overlap", async () => {
    const project = exampleProject('save-progress');
    install(project);
    project.write(
      'node_modules/team.mjs',
      `import { definePreset, defineRule } from 'handoff-lint';
      const rule = (text) => defineRule({ id: 'team/' + text, severity: 'error', summary: 'A.', fixable: true }, ({ report }) => {
        console.log('noise');
        report({ span: { start: 2, end: 3 }, message: 'Found', hint: 'Mend.', fix: { start: 2, end: 3, text } });
      });
      export default definePreset({ schemas: ['continue'], rules: [rule('a'), rule('b')] });`,
    );
    const editor = await Editor.start(project, { args: [bin, 'lsp', '--preset', 'node_modules/team.mjs'] });
    const findings = await editor.open(FILE);
    expect(codes(findings)).toEqual(['team/a', 'team/b']);
    expect((await editor.quickFixes(FILE, findings[0])).map(({ newText }) => newText)).toEqual(['a', 'b']);
  });

  test('runs no code of the workspace', async () => {
    const mark = "import fs from 'node:fs'; fs.writeFileSync('ran', '');";
    const project = new TestProject({ '.remarkrc.mjs': mark });
    for (const name of ['remark', 'handoff-lint']) {
      project.write(`node_modules/${name}/package.json`, '{"main": "index.mjs"}');
      project.write(`node_modules/${name}/index.mjs`, mark);
    }
    expect(codes(await (await Editor.start(project)).open('HANDOFF.md', token))).toContain('no-secrets');
    expect(fs.existsSync(project.path('ran'))).toBe(false);
  });

  test('ends when it is told to, and when the editor is gone', async () => {
    const project = new TestProject();
    const [polite, abrupt] = await Promise.all([
      Editor.start(project),
      Editor.start(project, { processId: process.pid }),
    ]);
    const exits = Promise.all([once(polite.server, 'exit'), once(abrupt.server, 'exit')]);
    await polite.connection.sendRequest('shutdown');
    await polite.connection.sendNotification('exit');
    abrupt.server.stdin.end();
    expect((await exits).map(([status]) => status)).toEqual([0, 1]);
  });
});
