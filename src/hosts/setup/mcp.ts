// The server's entry in .mcp.json.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { asFields } from '../../base/fields.ts';
import { isLink, readText } from '../../project/files.ts';
import { withoutHooks } from './any-agent.ts';
import { ABSENT, differs, judgeLauncher, orBroken, type SetupTarget } from './check.ts';
import { appendValue, isEmptyAt, readSection, removeValue, replaceValue } from './json-text.ts';
import { type Launcher, planLauncher, removeLauncher } from './launcher.ts';
import { readEditable } from './plan.ts';
import { asPresetArgument, presetWords } from './preset.ts';
import { probeServer } from './probe.ts';
import type { Site } from './site.ts';

const FILE = '.mcp.json';
const PLACE = ['mcpServers', 'handoff-lint'] as const;
const LAUNCHER: Launcher = {
  file: '.agents/mcp/handoff-lint.cjs',
  notice: 'handoff-lint is not installed here. Install it, in the project or globally.',
};
/** A client starts a server in whichever folder it is in, so the launcher is looked for upwards. */
const FINDER = `require(require.resolve('./${LAUNCHER.file}', {paths: module.paths.map(path.dirname)}))`;
const ARGUMENTS = ['-e', FINDER, 'handoff-lint', 'mcp'];
const OWN_ENTRY_NOTE = 'Kept, since its handoff-lint entry is your own.';

export const mcpTarget: SetupTarget = {
  add(site) {
    const { file, before, servers, entry, ownPreset } = readServers(site);
    const args = [...ARGUMENTS, ...(presetWords(site) ?? ownPreset ?? [])];
    if (entry !== undefined && !ownPreset) return [{ file, note: OWN_ENTRY_NOTE }];
    let after = before?.trim() ? before : '{}\n';
    if (!servers) after = appendValue(after, [], {}, PLACE[0]);
    if (entry === undefined) after = appendValue(after, [PLACE[0]], { command: 'node', args }, PLACE[1]);
    else if (!isDeepStrictEqual(asFields(entry).args, args)) after = replaceValue(after, [...PLACE, 'args'], args);
    return [{ file, before, after, note: otherClients(args, site) }, ...planLauncher(LAUNCHER, site)];
  },
  remove(site) {
    const { file, before = '', entry, ownPreset } = readServers(site);
    if (entry === undefined) return removeLauncher(LAUNCHER, site);
    if (!ownPreset) return [{ file, note: OWN_ENTRY_NOTE, isInUse: true }];
    let after = removeValue(before, [...PLACE]);
    if (isEmptyAt(after, [PLACE[0]])) after = removeValue(after, [PLACE[0]]);
    const isSpent = isEmptyAt(after, []) && !isLink(file);
    return [isSpent ? { file, before, removes: true } : { file, before, after }, ...removeLauncher(LAUNCHER, site)];
  },
  check(site) {
    if (!mcpTarget.isWired!(site)) return ABSENT;
    const verdict = orBroken(() => {
      const { ownPreset } = readServers(site);
      if (!ownPreset) return differs(FILE, 'mcp');
      return judgeLauncher('mcp', LAUNCHER, site, [asPresetArgument(ownPreset)], () => probeServer(ARGUMENTS, site));
    });
    return { file: FILE, ...verdict };
  },
  isWired: ({ root }) => /"handoff-lint"\s*:/.test(readText(path.join(root, FILE)) ?? ''),
};

/** `ownPreset` is absent unless setup wrote the entry's command. */
function readServers({ root }: Site) {
  const file = path.join(root, FILE);
  const before = readEditable(file);
  const servers = before?.trim() ? readSection(before, FILE, PLACE[0]) : undefined;
  const entry = servers?.[PLACE[1]];
  const { command, args } = asFields(entry);
  const words: unknown[] = Array.isArray(args) ? args : [];
  const rest = words.slice(ARGUMENTS.length);
  const isOurs =
    command === 'node' &&
    ARGUMENTS.every((it, at) => it === words[at]) &&
    (rest.length === 0 || (rest.length === 2 && rest[0] === '--preset'));
  return { file, before, servers, entry, ownPreset: isOurs ? rest : undefined };
}

function otherClients(args: unknown[], site: Site): string {
  const opencode = { mcp: { 'handoff-lint': { type: 'local', command: ['node', ...args] } } };
  return `Claude Code and Copilot CLI read this file. Gemini CLI takes the same entry in .gemini/settings.json, and Cursor in .cursor/mcp.json.
Codex, in .codex/config.toml:
  [mcp_servers.handoff-lint]
  command = "node"
  args = ${JSON.stringify(args)}
OpenCode, in opencode.json:
  ${JSON.stringify(opencode)}${withoutHooks(site)}`;
}
