// Passes OpenCode's events to `handoff-lint hook opencode`. Commit it with the launcher that it runs.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const PRESET = [];
const WRITE_TOOLS = ['write', 'edit', 'apply_patch'];
const FAILED = 'handoff-lint: a hook did not answer, so it checked nothing. It needs Node.js and handoff-lint.';

function run(event) {
  const root = fileURLToPath(new URL('../..', import.meta.url));
  const args = ['.opencode/hooks/handoff-lint.cjs', 'hook', 'opencode', '--json', ...PRESET];
  return new Promise((resolve, reject) => {
    // The plugin runs inside OpenCode, so `process.execPath` is not Node.
    const child = execFile('node', args, { cwd: root, timeout: 30_000 }, (error, output) =>
      error ? reject(error) : resolve(output || '{}'),
    );
    child.stdin?.on('error', () => {}).end(JSON.stringify(event));
  });
}

export async function HandoffLint({ client, directory }) {
  const sessions = new Map();
  let hasFailed = false;

  /** What the hook has for the model waits in the session until a message or a tool's result can carry it. */
  async function ask(session, hook_event_name, fields) {
    const { id, parentID } = session;
    const event = { hook_event_name, cwd: directory, session_id: parentID ?? id, agent_id: parentID && id, ...fields };
    const reply = await run(event)
      .then(JSON.parse)
      .catch(() => (hasFailed ? {} : (hasFailed = { systemMessage: FAILED, additionalContext: FAILED })));
    const { systemMessage: message, additionalContext = hook_event_name === 'Stop' && message } = reply;
    if (additionalContext) session.unsaid.push(additionalContext);
    if (message) client.tui.showToast({ body: { message, variant: 'warning' } }).catch(() => {});
    return reply;
  }

  async function begin(id) {
    const { data } = await client.session.get({ path: { id } });
    const session = { id, parentID: data?.parentID, unsaid: [] };
    const source = data?.time.created < performance.timeOrigin ? 'resume' : 'startup';
    if (!session.parentID) await ask(session, 'SessionStart', { source });
    return session;
  }

  const sessionOf = (id) => sessions.get(id) ?? sessions.set(id, begin(id)).get(id);

  return {
    async 'chat.message'({ sessionID }, { message, parts }) {
      const session = await sessionOf(sessionID);
      await ask(session, 'UserPromptSubmit');
      const text = session.unsaid.splice(0).join('\n');
      const id = message.id.replace(/^msg/, 'prt');
      if (text) parts.push({ id, sessionID, messageID: message.id, type: 'text', synthetic: true, text });
    },
    async 'tool.execute.before'({ tool, sessionID }, { args }) {
      if (!WRITE_TOOLS.includes(tool)) return;
      const { refusal } = await ask(await sessionOf(sessionID), 'PreToolUse', { tool_name: tool, tool_input: args });
      if (refusal) throw new Error(refusal);
    },
    async 'tool.execute.after'({ tool, sessionID, args }, result) {
      if (!WRITE_TOOLS.includes(tool) && tool !== 'bash') return;
      const session = await sessionOf(sessionID);
      await ask(session, 'PostToolUse', { tool_name: tool, tool_input: args, exit: result.metadata?.exit });
      result.output = [result.output, ...session.unsaid.splice(0)].join('\n\n');
    },
    async event({ event: { type, properties } }) {
      const name = { 'session.idle': 'Stop', 'session.compacted': 'PreCompact' }[type];
      if (name && sessions.has(properties.sessionID)) await ask(await sessionOf(properties.sessionID), name);
    },
  };
}
