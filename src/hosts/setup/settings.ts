import type { JSONPath } from 'jsonc-parser';
import { type Fields, isFields } from '../../base/fields.ts';
import type { Client, Hook } from '../agents/clients/client.ts';
import { type ClientName, clients } from '../agents/clients/index.ts';
import { appendValue, cannotChange, isEmptyAt, readSection, removeValue, replaceValue } from './json-text.ts';
import { noticeWithoutNode } from './launcher.ts';
import { presetArgumentIn, withPreset } from './preset.ts';

/** An entry in an event's list: a group of hooks, or one hook, perhaps with a command for each shell. */
interface HookEntry {
  matcher?: unknown;
  hooks?: { command?: unknown }[];
  command?: unknown;
  bash?: unknown;
  powershell?: unknown;
}
type Hooks = Record<string, HookEntry[] | undefined>;

/** One of our command lines in the settings. */
interface Line {
  command: string;
  path: JSONPath;
}

const TIMEOUT_SECONDS = 30;
const SHELLS = ['command', 'bash', 'powershell'] as const;
/** The mark of a line that setup wrote: it runs our file with the hook's own words, and nothing of anyone else's. */
const OUR_LINE =
  /^node "(?:[^"\\]|\\.)*\/handoff-lint\.cjs" hook \w+(?: --json| --event \w+)?(?:; exit 0| \|\| echo '[^']*')?$/;

/**
 * Adds our hook to each event that lacks it, as text edits that leave the rest of the settings byte for byte.
 * `program` starts each command line. `preset` is the argument that each gets. Without it, they keep theirs.
 */
export function addHooks(settings: string | undefined, name: ClientName, program: string, preset?: string): string {
  const client = clients[name];
  let text = settings?.trim() ? settings : `${JSON.stringify(client.emptySettings ?? {}, undefined, 2)}\n`;
  const hooks = readHooks(text, client);
  if (!hooks) text = appendValue(text, [], {}, 'hooks');

  const words = ` hook ${name}`;
  const wanted = client.hooks.map((hook) => ({ hook, lines: ourLines(hooks ?? {}, hook, words) }));
  const usualPreset = preset ?? presetArgumentIn(wanted.flatMap(({ lines }) => lines)[0]?.command ?? '');
  const events = new Set(Object.keys(hooks ?? {}));
  for (const { hook, lines } of wanted) {
    const call = callOf(name, hook);
    const entry = entryFor(name, hook, program + call + usualPreset);
    if (!events.has(hook.event)) text = appendValue(text, ['hooks'], [entry], hook.event);
    else if (lines.length === 0) text = appendValue(text, ['hooks', hook.event], entry);
    events.add(hook.event);
    for (const { command, path } of lines) {
      const isPosix = path.at(-1) !== 'powershell' && client.hasPosixShell === true;
      const base = isOurs(command) ? lineFor(name, hook, program + call, isPosix) : command;
      const renewed = withPreset(base, base.includes(call) ? call : words, preset ?? presetArgumentIn(command));
      if (renewed !== command) text = replaceValue(text, path, renewed);
      // A client may have gained a tool since.
      const { matcher } = hooks![hook.event]![path[2] as number]!;
      if (isOurs(command) && typeof matcher === 'string' && hook.matcher?.startsWith(`${matcher}|`))
        text = replaceValue(text, [...path.slice(0, 3), 'matcher'], hook.matcher);
    }
  }
  return text;
}

/** Takes out the lines that setup wrote, and each list or object that held nothing else. */
export function removeHooks(settings: string, name: ClientName): string {
  if (!hasHooks(settings, name)) return settings;
  const hooks = readHooks(settings, clients[name]) ?? {};
  const lines = clients[name].hooks.flatMap((hook) =>
    ourLines(hooks, { ...hook, matcher: undefined }, ` hook ${name}`).map((line) => ({
      entry: line.path.slice(0, -1),
      isOurs: isOurs(line.command),
    })),
  );
  // Copilot CLI's entry has a line for each shell.
  const { entry } = lines.find((one) => lines.every((it) => it.isOurs || it.entry.join() !== one.entry.join())) ?? {};
  if (!entry) return settings;

  let text = removeValue(settings, entry);
  const group = entry.slice(0, 3);
  if (entry.length > group.length && isEmptyAt(text, [...group, 'hooks'])) text = removeValue(text, group);
  for (const path of [entry.slice(0, 2), ['hooks']]) if (isEmptyAt(text, path)) text = removeValue(text, path);
  return removeHooks(text, name);
}

/** By the words alone, so that it holds for settings that cannot be read. */
export function hasHooks(settings: string, name: ClientName): boolean {
  return settings.split('\n').some((line) => line.includes('handoff-lint') && line.includes(` hook ${name}`));
}

/** Whether nothing is left but what `addHooks` starts from. */
export function isEmptySettings(settings: string, name: ClientName): boolean {
  return settings.replace(/\s/g, '') === JSON.stringify(clients[name].emptySettings ?? {});
}

/** For each of the client's hooks, how its line stands and which preset argument it has. */
export function surveyHooks(settings: string, name: ClientName, program: string) {
  const hooks = readHooks(settings, clients[name]) ?? {};
  return clients[name].hooks.map((hook) => {
    const { command = '' } = ourLines(hooks, hook, ` hook ${name}`)[0] ?? {};
    const isCurrent = withPreset(command, '', '') === commandLine(name, hook, program);
    const state = !command ? 'missing' : isCurrent ? 'current' : 'other';
    return { event: hook.event, state, preset: presetArgumentIn(command) };
  });
}

/** The line that `addHooks` writes, with no preset. */
export function commandLine(name: ClientName, hook: Hook, program: string): string {
  return lineFor(name, hook, program + callOf(name, hook));
}

function isOurs(command: string): boolean {
  return OUR_LINE.test(withPreset(command, '', ''));
}

function callOf(name: ClientName, hook: Hook): string {
  // Copilot CLI's input does not name its event.
  return ` hook ${name} ${name === 'copilot' ? `--event ${hook.event}` : '--json'}`;
}

function ourLines(hooks: Hooks, { event, matcher }: Hook, words: string): Line[] {
  return (hooks[event] ?? [])
    .flatMap((entry, index) => {
      if (!overlaps(entry.matcher, matcher)) return [];
      const place = ['hooks', event, index];
      const inGroup = (entry.hooks ?? []).map(({ command }, at) => ({
        command,
        path: [...place, 'hooks', at, 'command'],
      }));
      return [...inGroup, ...SHELLS.map((shell) => ({ command: entry[shell], path: [...place, shell] }))];
    })
    .filter((line): line is Line => typeof line.command === 'string')
    .filter(({ command }) => command.includes('handoff-lint') && command.includes(words));
}

/** Whether a matcher in the settings selects any of the names in one of ours. */
function overlaps(given: unknown, ours: string | undefined): boolean {
  if (ours === undefined || typeof given !== 'string' || /^(?:\.?\*)?$/.test(given)) return true;
  const names = new Set(given.match(/\w+/g));
  return ours.match(/\w+/g)!.some((name) => names.has(name));
}

function entryFor(name: ClientName, hook: Hook, call: string): object {
  const { matcher } = hook;
  const own = clients[name].entryFor?.(matcher, (isPosix) => lineFor(name, hook, call, isPosix), TIMEOUT_SECONDS);
  return own ?? { matcher, hooks: [{ type: 'command', command: lineFor(name, hook, call), timeout: TIMEOUT_SECONDS }] };
}

/**
 * Where Node is missing, some clients would take the shell's status for a refusal of every write. So only the start may
 * fail, and there a POSIX shell says why. PowerShell 5 has no `||`.
 */
function lineFor(name: ClientName, hook: Hook, line: string, isPosix = clients[name].hasPosixShell): string {
  if (hook.moment !== 'start') return `${line}; exit 0`;
  return isPosix ? `${line} || ${noticeWithoutNode(clients[name])}` : line;
}

function readHooks(text: string, { settingsFile, settingsAllowComments, hooks: ours }: Client): Hooks | undefined {
  const hooks = readSection(text, settingsFile, 'hooks', settingsAllowComments);
  const odd = ours.find(({ event }) => hooks?.[event] !== undefined && !isGroupList(hooks[event]));
  if (odd) throw cannotChange(settingsFile, `"hooks.${odd.event}" is not a list of the form [{"hooks": [{…}]}]`);
  return hooks as Hooks | undefined;
}

function isGroupList(value: unknown): boolean {
  return isObjectList(value) && value.every(({ hooks }) => hooks === undefined || isObjectList(hooks));
}

function isObjectList(value: unknown): value is Fields[] {
  return Array.isArray(value) && value.every(isFields);
}
