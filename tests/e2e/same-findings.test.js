import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { exampleProject, rangeOf, readExample } from '../support/examples.js';
import { packageRoot } from '../support/project.js';
import { Editor, remarkServer } from '../hosts/editor.js';
import { afterWrite, DECISIONS, eslint, install, leaks, misplaceSection, NOTE, token } from '../hosts/support.js';

const withSecret = (text) => text.replace('Not pushed', `😀 ${token}`);

/** Each is a copy of an example in a folder of its own, with the rules that it must break. */
const FAULTS = {
  missing: { edit: (text) => text.replace(DECISIONS, ''), rules: ['required-sections'] },
  order: { edit: misplaceSection, rules: ['section-order'] },
  secret: { edit: withSecret, rules: ['no-secrets'] },
  windows: { edit: (text) => `\uFEFF${withSecret(text).replaceAll('\n', '\r\n')}`, rules: ['no-secrets'] },
  notes: { edit: (text) => text.replace(NOTE, 'Gone.').replace('12 of 12', '13 of 13'), rules: ['manual-notes-kept'] },
  warning: { edit: (text) => text.replace(NOTE, 'Gone.'), rules: ['manual-notes-edited'] },
  configured: { edit: (text) => text.replace('Not pushed', 'frame_type'), rules: ['no-forbidden-terms'] },
  silenced: {
    edit: (text) => withSecret(misplaceSection(text)).replace('\n## ', '\n<!--lint disable-->\n\n## '),
    rules: ['no-secrets'],
  },
  中文: { example: 'save-progress-zh', edit: (text) => `${text}\n密钥：${token}\n`, rules: ['no-secrets'] },
};
const fileOf = (name) => `${name}/CONTINUE.md`;

function faultyProject() {
  const project = exampleProject();
  install(project, 'remark');
  project.write('.handoff-lint.json', '{"rules": {"no-forbidden-terms": ["warn", {"terms": ["frame_type"]}]}}');
  project.write('.remarkrc', '{"plugins": ["handoff-lint/save-progress"]}');
  for (const [name, { example = 'save-progress' }] of Object.entries(FAULTS)) {
    project.write(fileOf(name), readExample(fileOf(example)).replaceAll('4f9c2e1', project.sha));
  }
  project.commit();
  for (const [name, { edit }] of Object.entries(FAULTS)) project.write(fileOf(name), edit(project.read(fileOf(name))));
  return project;
}

const describeFinding = (ruleId, isError, range) => `${ruleId} ${isError ? 'error' : 'warning'} ${range}`;

test('every front end gives the same rules at the same positions, and repeats no secret', async () => {
  const project = faultyProject();
  const files = Object.keys(FAULTS).map(fileOf);
  const command = project.check(...files);
  const remark = project.node(path.join(packageRoot, 'node_modules/remark-cli/cli.js'), [...files, '--no-color']);
  const eslintResults = JSON.parse(eslint(project, '--format', 'json', ...files).stdout);
  const editors = [await Editor.start(project), await Editor.start(project, { args: remarkServer })];
  // ESLint's JSON format prints the whole source, which docs/editors.md says.
  const outputs = [command.output, project.run(files).output, remark.output, eslint(project, ...files).output];

  for (const [name, { rules }] of Object.entries(FAULTS)) {
    const file = fileOf(name);
    const { messages } = command.files.find((it) => it.path === file);
    expect(messages.map(({ ruleId }) => ruleId)).toEqual(expect.arrayContaining(rules));
    const expected = messages.map((it) => describeFinding(it.ruleId, it.severity === 'error', rangeOf(it))).sort();

    const report = reportOf(remark.stderr, file, files);
    const inRemark = [...report.matchAll(/^(\S+) +(error|warning) .* (\S+) +(?:remark|handoff)-lint$/gm)];
    expect(inRemark.map(([, range, level, id]) => `${id} ${level} ${range}`).sort(), name).toEqual(expected);

    const inEslint = eslintResults.find(({ filePath }) => filePath === project.path(file)).messages;
    expect(
      inEslint.map((it) => describeFinding(it.ruleId.split('/')[1], it.severity === 2, rangeOf(it))).sort(),
      name,
    ).toEqual(expected);

    for (const editor of editors) {
      const diagnostics = await editor.open(file, new TextDecoder().decode(fs.readFileSync(project.path(file))));
      const point = ({ line, character }) => `${line + 1}:${character + 1}`;
      const inEditor = diagnostics.map(({ code, severity, range }) =>
        describeFinding(code, severity === 1, `${point(range.start)}-${point(range.end)}`),
      );
      expect(inEditor.sort(), name).toEqual(expected);
    }

    // The hook gives only where a finding starts.
    const { context } = afterWrite(project, file);
    const inHook = [...context.matchAll(/\.md:(\d+:\d+) {2}(\w+) .* (\S+)$/gm)];
    expect(inHook.map(([, start, level, id]) => `${id} ${level} ${start}`).sort(), name).toEqual(
      expected.map((it) => it.replace(/-\d+:\d+$/, '')),
    );
    outputs.push(context);
  }
  expect([...outputs, ...editors.map(({ output }) => output)].filter(leaks)).toEqual([]);
}, 180_000);

/** The part of remark's report from a file's name to the next file's. */
function reportOf(report, file, files) {
  const lines = report.split('\n');
  const rest = lines.slice(lines.indexOf(file) + 1);
  const next = rest.findIndex((line) => files.includes(line));
  return rest.slice(0, next < 0 ? undefined : next).join('\n');
}
