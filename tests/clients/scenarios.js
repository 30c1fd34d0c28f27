// Run by run.js. Each scenario goes by the disk, and by what reached the model.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { describe, test } from 'node:test';
import { values } from '../secrets/values.js';
import { clients } from './clients.js';
import { Workplace, writeAll } from './workplace.js';

const FILE = 'CONTINUE.md';
const NOTE = 'Ask about the mobile client.';
const BRIEF = 'handoff-lint found a handoff';
/** Codex runs commands in a login shell, which sets its own PATH, so there it is named in full. */
const commandIn = (name) =>
  name === 'codex' ? `"${process.execPath}" "${fs.realpathSync('dist/bin/handoff-lint.cjs')}"` : 'handoff-lint';
const token = `ghp_${values(11).mixed(36)}`;

async function guardsWrites(name, place) {
  const { edit, shell } = clients[name];
  const [file, before] = [place.path(FILE), place.read(FILE)];
  const source = edit(place.path('src/upload.js'), '// upload', '// retries');
  const leak = edit(file, '- Remote: Not pushed', `- Remote: ${token}`);
  const loss = edit(file, NOTE, 'Ship it.');
  const fault = edit(file, '## Decisions', '## Thoughts');
  const [firstStop, secondStop] = [{}, {}];
  const { count, toldAfter, requests } = await place.play(name, [
    source,
    leak,
    loss,
    fault,
    firstStop,
    shell('ls'),
    secondStop,
  ]);

  assert.equal(count(0, BRIEF), 1, 'briefs at the start');
  assert.equal(place.read('src/upload.js'), '// retries\n');
  assert.equal(place.read(FILE), before.replace('## Decisions', '## Thoughts'));
  assert(toldAfter(leak, 'no-secrets') > 0, 'the secret is named');
  assert(toldAfter(loss, 'manual-notes-kept') > 0, 'the notes are named');
  assert.equal(toldAfter(fault, 'handoff-lint checked what you wrote'), 1, 'reports after the write');
  if (clients[name].cannotBlockStop) return;
  assert(toldAfter(firstStop, 'required-sections') > 0, 'the first stop is blocked');
  assert.equal(requests.length, [source, leak, loss, fault].flat().length + 3, 'the second stop is not');
}

async function recordsRuns(name, place) {
  const { edit, shell } = clients[name];
  const claim = edit(place.path(FILE), '- Passed: `npm test`, 12 of 12', '- Passed: `npm test`, 13 of 13');
  const commands = ['npm test', `${commandIn(name)} run -- npm run lint`, 'npm test | cat'].map(shell);
  const { toldAfter } = await place.play(name, [commands, claim]);

  assert(toldAfter(claim, 'no-false-pass') > 0, 'the false pass is named');
  const draft = place.run('handoff-lint', 'draft', 'continue');
  assert.match(draft, /Passed:\s+(?:- )?`npm run lint`/);
  assert.match(draft, /Failed:\s+(?:- )?`npm test`/);
}

const WITHOUT_COMMAND = process.env.PATH.split(':').slice(1).join(':');

/** The plugin comes from a copy of the files, so that it can reach nothing else of this package. */
function withPlugin(place, { parts = ['dist/plugin'], from = 'dist/plugin', PATH = WITHOUT_COMMAND } = {}) {
  const copy = fs.mkdtempSync(path.join(os.tmpdir(), 'my plugin-'));
  for (const part of parts) fs.cpSync(part, path.join(copy, part), { recursive: true });
  return Object.assign(place, { marketplace: path.join(copy, from), PATH });
}

for (const name of process.env.CLIENT_NAMES.split(',')) {
  const { edit, shell, compaction } = clients[name];

  describe(name, () => {
    test('the brief, refusals, findings and one blocked stop', () => guardsWrites(name, new Workplace(name)));

    test('a save through MCP', async () => {
      const { args, files, call } = clients[name].mcp;
      const place = new Workplace('mcp');
      writeAll(place.dir, files?.(JSON.parse(place.read('.mcp.json')).mcpServers['handoff-lint']) ?? {});
      const leak = call('save', { sections: { blockers: [`The token ${token} has expired.`] } });
      const nextActions = [{ action: 'Log each retry.', acceptance: 'The log has a line for each.' }];
      const [save, resume] = [call('save', { sections: { nextActions } }), call('resume', {})];
      // Gemini CLI reads the settings only of the folder that it is started in, and Copilot CLI is told to trust only that.
      const { toldAfter } = await place.play(name, [leak, save, resume], {
        args,
        folder: ['gemini', 'copilot'].includes(name) ? '' : 'src',
      });
      assert(toldAfter(leak, 'no-secrets') > 0, 'the secret is named');
      assert.equal(toldAfter(save, 'Saved '), 1);
      assert.equal(toldAfter(resume, NOTE), 1);
      assert.match(place.read(FILE), /1\. Log each retry\.\n {3}- Acceptance: The log/);
      assert(place.read(FILE).includes(NOTE) && !place.read(FILE).includes(token));
    });

    test('checks are recorded, and a false pass is found', () => recordsRuns(name, new Workplace(name)));

    test("a note that a command deletes is told, and the owner's edit is not", async () => {
      const place = new Workplace(name);
      fs.writeFileSync(place.path(FILE), place.read(FILE).replace(/^Support.*\n/m, ''));
      const save = shell(
        `sed 's/8 MB/4 MB/' ${FILE} > "$TMPDIR/next.md" && ${commandIn(name)} save "$TMPDIR/next.md" ${FILE}`,
      );
      const removal = shell(`sed -i /mobile/d ${FILE}`);
      const { toldAfter } = await place.play(name, [save, removal]);
      assert.match(place.read(FILE), /4 MB/);
      assert.equal(toldAfter(save, 'manual-notes-kept'), 0);
      assert.equal(toldAfter(removal, 'has lost 1 line of manual notes'), 1);
    });

    for (const [kind, count] of Object.entries({ 'a Chinese note': 8, 'an over-long note': 400 })) {
      test(`${kind} arrives with nothing cut by the client`, async () => {
        const place = new Workplace(name);
        const batches = Array.from(
          { length: count },
          (_, at) => `## 批次${at}号\n\n${'- 已经导出并核对。\n'.repeat(20)}\n`,
        );
        fs.rmSync(place.path(FILE));
        fs.writeFileSync(place.path('HANDOFF.md'), `# 交接\n\n${batches.join('')}## 下一步\n\n1. 给退避时间加上限\n`);
        const played = await place.play(name, []);
        assert.equal(played.count(0, '给退避时间加上限'), 1);
        assert.equal(played.count(0, '需要时请阅读'), Number(count > 8), 'the last line');
        const input = JSON.stringify({
          hook_event_name: name === 'copilot' ? 'sessionStart' : 'SessionStart',
          cwd: place.path('.'),
        });
        const reply = execFileSync('handoff-lint', ['hook', name, '--json'], { input, encoding: 'utf8' });
        const sent = JSON.stringify(JSON.parse(reply));
        assert(sent.includes('## 批次7号'));
        assert.equal(played.count(0, '已经导出并核对。'), sent.split('已经导出并核对。').length - 1);
      });
    }

    test('the brief comes again after compaction', { skip: !compaction && 'it has no event for that' }, async () => {
      const wait = () => shell('sleep 1');
      const steps = [shell('ls'), { ...shell('pwd'), isFull: true }, wait(), wait(), wait()];
      const { summaries, requests, count } = await new Workplace(name).play(name, steps);
      assert(summaries.length > 0, 'it did not compact');
      const last = requests.length - 1;
      assert.deepEqual([count(last, BRIEF), count(last, 'since the conversation was compacted')], [0, 1]);
      assert(count(last, NOTE) > 0);
    });

    test('without the command, there is one notice and no blocked write', async () => {
      const place = new Workplace(name);
      const PATH = WITHOUT_COMMAND;
      const { count, requests } = await place.play(name, edit(place.path(FILE), NOTE, 'Ship it.'), { PATH });
      assert.match(place.read(FILE), /Ship it/);
      assert.equal(count(requests.length - 1, 'the command is not installed here'), 1);
    });

    for (const sandbox of name === 'codex' ? ['workspace-write', 'read-only'] : []) {
      test(`git is read inside the ${sandbox} sandbox`, async () => {
        const place = new Workplace(name);
        fs.writeFileSync(place.path(FILE), place.read(FILE).replace(NOTE, '').replace('8 MB', '4 MB'));
        const check = shell(`${commandIn(name)} check --base HEAD`);
        const args = clients.codex.args.replace('workspace-write', sandbox);
        const { toldAfter } = await place.play(name, [check], { args });
        assert.equal(toldAfter(check, 'manual-notes-kept'), 1);
      });
    }

    if (clients[name].installPlugin) {
      test('the plugin alone guards writes', () => guardsWrites(name, withPlugin(new Workplace())));

      test("the plugin from a clone's marketplace records checks, and gives skills and the command", async () => {
        const parts = ['dist/plugin', '.claude-plugin', '.agents'];
        const place = withPlugin(new Workplace(), { parts, from: '.' });
        const own = name === 'claude' ? 'handoff-lint' : '"$HOME"/.codex/plugins/cache/*/*/*/bin/handoff-lint';
        const draft = shell(`${own} draft continue | grep -A1 Failed:`);
        const { count, toldAfter } = await place.play(name, [shell('npm test'), draft]);
        assert(count(0, 'handoff-lint:resume-handoff') > 0, 'the skill is offered');
        assert.equal(toldAfter(draft, '`npm test`'), 1);
      });

      for (const [whose, PATH] of Object.entries({ project: process.env.PATH, plugin: WITHOUT_COMMAND })) {
        test(`with the plugin and setup, the ${whose}'s hooks answer each event once`, () =>
          guardsWrites(name, withPlugin(new Workplace(name), { PATH })));
      }
    }

    if (name === 'opencode') {
      test('the skills are offered, and the plugin works from a subfolder', async () => {
        const place = new Workplace(name);
        const leak = edit(place.path(FILE), '- Remote: Not pushed', `- Remote: ${token}`);
        const { count, toldAfter } = await place.play(name, [leak], { folder: 'src' });
        assert.deepEqual([count(0, BRIEF), count(0, 'Briefs the user on where earlier work stopped') > 0], [1, true]);
        assert(toldAfter(leak, 'no-secrets') > 0, 'the secret is named');
      });
    }

    if (name !== 'copilot') return;
    test("the same through Claude Code's settings", async () => {
      await guardsWrites(name, new Workplace('claude'));
      await recordsRuns(name, new Workplace('claude'));
    });
    test('with both settings, each event is answered once', () => guardsWrites(name, new Workplace('claude', name)));
  });
}
