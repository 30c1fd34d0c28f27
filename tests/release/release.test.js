// The two promises about each release: programs written against it keep working, and what users stored with it opens whole.
// The fixtures are its own output (see capture.js), and are never edited to suit a change.
import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { packageRoot } from '../support/project.js';
import { answersTo, CLIENTS, exportsOf, hooksIn, scenarios, withoutDecisions, withoutNote } from './scenarios.js';
import { inWorkspace } from './workspace.js';

const fixture = (version, name) =>
  JSON.parse(fs.readFileSync(new URL(`${version}/${name}.json`, import.meta.url), 'utf8'));
const releases = ['0.1.0', '0.2.0'].map((version) => {
  const [answers, documents, stored, surface] = ['answers', 'documents', 'stored', 'surface'].map((name) =>
    fixture(version, name),
  );
  return { version, answers, documents, stored, surface, note: documents['save-progress/CONTINUE.md'] };
});

const withWorkspace = (use) => () => inWorkspace(packageRoot, use);

/** Matches any value that a reader of `sample` can read: the same keys and types, and perhaps further keys. */
function shapeOf(sample) {
  if (Array.isArray(sample)) return expect.arrayContaining(sample.map(shapeOf));
  if (sample === null) return expect.toSatisfy((value) => value !== undefined);
  if (typeof sample !== 'object') return expect.any(sample.constructor);
  return expect.objectContaining(Object.fromEntries(Object.entries(sample).map(([key, it]) => [key, shapeOf(it)])));
}

function findings(workspace, words = '') {
  const { stdout, stderr } = workspace.run(`check --format json ${words}`.trim());
  expect(stderr).toBe('');
  return JSON.parse(stdout).files.flatMap(({ messages }) => messages.map((it) => `${it.severity} ${it.ruleId}`));
}

describe.each(releases)('programs written against $version', ({ answers, documents, surface, note }) => {
  test(
    'find every entry point and export',
    withWorkspace((workspace) => {
      // The manual shows a rule's module only as a plugin.
      const shown = ([name, all]) => [name, name.includes('/rules/') ? { default: all.default } : all];
      const promised = Object.fromEntries(Object.entries(surface.exports).map(shown));
      expect(exportsOf(workspace, Object.keys(promised))).toMatchObject(promised);
    }),
  );

  test(
    'get the same from the library, the presets and a single rule',
    withWorkspace((workspace) => {
      const found = workspace.evaluate(`
        import { lint, parse, UsageError } from 'handoff-lint';
        import eslint from 'handoff-lint/eslint';
        import rule from 'handoff-lint/rules/required-sections';
        import preset from 'handoff-lint/save-progress';
        import { remark } from '${new URL('../../node_modules/remark/index.js', import.meta.url)}';
        const value = ${JSON.stringify(withoutDecisions(note))};
        const ids = (processor) => processor.processSync({ path: 'CONTINUE.md', value }).messages.map((it) => it.ruleId);
        let isUsageError;
        try { lint(value, { schema: 'nope' }); } catch (error) { isUsageError = error instanceof UsageError; }
        console.log(JSON.stringify({
          lint: lint(value, { path: 'CONTINUE.md', preset: 'save-progress', git: false }),
          branch: parse(value, { schema: 'continue' }).snapshot.branch,
          isUsageError,
          preset: ids(remark().use(preset)),
          ruleOff: ids(remark().use(preset).use(rule, false)),
          eslintRules: Object.keys(eslint.rules),
          isConfigList: Array.isArray(eslint.configs.recommended),
        }));`);
      expect(found).toMatchObject({
        lint: {
          schema: 'continue',
          messages: [{ ruleId: 'required-sections', severity: 'error', line: 31, column: 1 }],
        },
        branch: 'fix/upload-retry',
        isUsageError: true,
        preset: ['required-sections'],
        ruleOff: [],
        eslintRules: expect.arrayContaining(Object.keys(surface.severities)),
        isConfigList: true,
      });
    }),
  );

  test(
    'find every rule, at its severity',
    withWorkspace((workspace) => {
      workspace.write({ 'CONTINUE.md': note });
      const { rules } = JSON.parse(workspace.run('check --format sarif').stdout).runs[0].tool.driver;
      const severities = Object.fromEntries(rules.map((rule) => [rule.id, rule.defaultConfiguration.level]));
      expect(severities).toMatchObject(surface.severities);
    }),
  );

  test(
    'find every command and flag',
    withWorkspace((workspace) => {
      for (const [command, flags] of Object.entries(surface.flags)) {
        const { status, stdout } = workspace.run([command, '--help']);
        expect(status, command).toBe(0);
        expect(stdout.match(/--[a-z][a-z-]*/g) ?? [], command).toEqual(expect.arrayContaining(flags));
      }
    }),
  );

  for (const [name, scenario] of Object.entries(scenarios(documents))) {
    test(
      `get the same exit status and JSON for ${name}`,
      withWorkspace((workspace) => {
        const found = answersTo(workspace, scenario);
        expect(Object.keys(found)).toEqual(Object.keys(answers[name]));
        for (const [command, { status, json }] of Object.entries(answers[name])) {
          expect(found[command].status, command).toBe(status);
          if (json) expect(found[command].json, command).toEqual(shapeOf(json));
          if (command.startsWith('parse')) expect(found[command].json, command).toMatchObject(json);
          if (json?.version) expect(found[command].json.version, command).toBe(json.version);
        }
      }),
    );
  }
});

describe.each(releases)('what $version stored', ({ documents, stored, note }) => {
  test(
    'a record guards the notes of a file that was never committed',
    withWorkspace((workspace) => {
      workspace.write(stored.record);
      expect(findings(workspace)).toEqual([]);
      workspace.write({ 'CONTINUE.md': withoutNote(note) });
      expect(findings(workspace)).toEqual(['error manual-notes-kept']);
    }),
  );

  test(
    'a record of accepted notes stands in for the committed version',
    withWorkspace((workspace) => {
      workspace.write({ 'CONTINUE.md': note });
      workspace.commit();
      workspace.write({ 'CONTINUE.md': stored.acceptedRecord['CONTINUE.md'] });
      expect(findings(workspace)).toContain('warning manual-notes-edited');
      workspace.write(stored.acceptedRecord);
      expect(findings(workspace)).not.toContain('warning manual-notes-edited');
    }),
  );

  test(
    'a config and a derived schema keep their meaning',
    withWorkspace((workspace) => {
      const { files, data } = stored.derivedSchema;
      workspace.write(files);
      expect(JSON.parse(workspace.run('parse shifts/monday.md').stdout)).toMatchObject(data);
      expect(workspace.run('check').status).toBe(0);
      workspace.write({ 'shifts/monday.md': `${files['shifts/monday.md'].replace(/## [^#]*$/, '')}frame_type\n` });
      expect(findings(workspace)).toEqual(
        expect.arrayContaining(['warning required-sections', 'error no-forbidden-terms']),
      );
      workspace.write({ 'shifts/monday.md': documents['own-format/TEMPLATE.md'] });
      expect(findings(workspace)).toContain('error no-placeholders');
    }),
  );

  test(
    'a copy of a built-in schema reads its format',
    withWorkspace((workspace) => {
      for (const [name, { schema, example, data }] of Object.entries(stored.copiedSchemas)) {
        workspace.write({ 'copy.json': schema });
        const { stdout, stderr } = workspace.run('parse - --schema copy.json', documents[example]);
        expect(stderr, name).toBe('');
        expect(JSON.parse(stdout), name).toMatchObject(data);
      }
    }),
  );

  test(
    'memory files open whole and take another lesson',
    withWorkspace((workspace) => {
      workspace.write(stored.memory.files);
      expect(findings(workspace).filter((it) => it.startsWith('error'))).toEqual([]);
      for (const [file, data] of Object.entries(stored.memory.data)) {
        expect(JSON.parse(workspace.run(['parse', file]).stdout)).toMatchObject(data);
        expect(workspace.run(['memory', 'add', file, '--category', 'tone', 'Be brief.']).status).toBe(0);
        const lines = workspace.read(file).split('\n');
        expect(lines).toEqual(expect.arrayContaining(stored.memory.files[file].split('\n')));
        expect(lines).toContainEqual(expect.stringContaining('Be brief.'));
      }
    }),
  );

  for (const client of CLIENTS) {
    test(
      `the hooks in the settings of ${client} answer each event`,
      withWorkspace((workspace) => {
        const hooks = hooksIn(stored.settings[client]);
        const fire = (pattern, fields) => {
          const { event, command } = hooks.find((hook) => pattern.test(hook.event));
          const input = JSON.stringify({ hook_event_name: event, cwd: workspace.dir, ...fields });
          const variables = { [`${client.toUpperCase()}_PROJECT_DIR`]: workspace.dir };
          return workspace.spawn('sh', ['-c', command], input, variables);
        };
        workspace.write({ ...stored.settings[client], 'CONTINUE.md': note });
        const start = fire(/^SessionStart$/, { source: 'startup' });
        expect(start.status, start.stderr).toBe(0);
        expect(JSON.parse(start.stdout).hookSpecificOutput.additionalContext).toContain('Cap the backoff');

        const patch = '*** Begin Patch\n*** Update File: CONTINUE.md\n@@\n-Ask about the mobile client.\n*** End Patch';
        const write = {
          tool_name: { gemini: 'write_file', codex: 'apply_patch' }[client] ?? 'Write',
          tool_input:
            client === 'codex' ? { command: patch } : { file_path: 'CONTINUE.md', content: withoutNote(note) },
        };
        const blocked = (rule) =>
          hooks[0].command.includes('--json')
            ? { status: 0, stdout: expect.stringMatching(new RegExp(`"(?:deny|block)".*${rule}`)) }
            : { status: 2, stderr: expect.stringContaining(rule) };
        expect(fire(/^(?:PreToolUse|BeforeTool)$/, write)).toMatchObject(blocked('manual-notes-kept'));

        workspace.write({ 'CONTINUE.md': withoutDecisions(note) });
        const after = fire(/^(?:PostToolUse|AfterTool)$/, write);
        expect(after.status, after.stderr).toBe(0);
        expect(JSON.parse(after.stdout).hookSpecificOutput.additionalContext).toContain('required-sections');
        expect(fire(/^(?:Stop|AfterAgent)$/)).toMatchObject(blocked('required-sections'));
      }),
    );
  }

  test(
    'the commit hook lets a good note through and stops a faulty one',
    withWorkspace((workspace) => {
      workspace.write({ ...stored.commitHook, 'CONTINUE.md': note });
      fs.chmodSync(workspace.path('.git/hooks/pre-commit'), 0o755);
      workspace.commit();
      workspace.write({ 'CONTINUE.md': withoutDecisions(note) });
      const { status, stderr } = workspace.spawn('git', ['commit', '-am', 'faulty']);
      expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining('required-sections') });
    }),
  );
});

describe.each(releases.filter(({ stored }) => stored.history))('the stores of $version', ({ stored, note }) => {
  test(
    'the history lists each version, and a finished note gives its manual notes to the next draft',
    withWorkspace((workspace) => {
      workspace.write(stored.history.files);
      const { versions } = JSON.parse(workspace.run('history --format json').stdout);
      const untimed = (it) => ({ ...it, time: Date.parse(it.time) });
      expect(versions.map(untimed)).toEqual(stored.history.versions.map(untimed));
      expect(workspace.run(['history', '--show', versions.at(-1).id]).stdout).toBe(note);
      expect(workspace.run('draft continue').stdout).toContain('Ask about the mobile client.');
    }),
  );

  test(
    'a failed run still refutes a pass, until the command is run again',
    withWorkspace((workspace) => {
      const text =
        '# Handoff\n\n`npm run lint` passes.\n\n`python3 -m pytest -q` passes.\n\n## Next steps\n\n- Ship it.\n';
      workspace.write({ ...stored.runs, 'HANDOFF.md': text });
      expect(findings(workspace)).toEqual(['error no-false-pass', 'error no-false-pass']);
      const pass = {
        tool_name: 'Bash',
        tool_input: { command: 'python3 -m pytest -q' },
        tool_response: { stdout: '' },
      };
      workspace.run('hook claude', JSON.stringify({ hook_event_name: 'PostToolUse', ...pass }));
      expect(findings(workspace)).toEqual(['error no-false-pass']);
    }),
  );

  test(
    'the hooks remember the manual notes that they saw, and that a brief is due',
    withWorkspace((workspace) => {
      workspace.write({ ...stored.hookState, 'CONTINUE.md': withoutNote(note) });
      const event = {
        hook_event_name: 'PostToolUse',
        session_id: 'one',
        tool_name: 'Bash',
        tool_input: { command: 'ls' },
      };
      const { stdout } = workspace.run('hook claude', JSON.stringify(event));
      expect(stdout).toContain('> Ask about the mobile client.');
      expect(stdout).toContain('the conversation was compacted');
    }),
  );
});
