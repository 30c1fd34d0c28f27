import type { ParseError } from 'jsonc-parser';
import { Refusal } from '../../base/errors.ts';
import { clients, eventKinds, type ClientName, type EventKind } from '../agents/clients.ts';
import { appendValue, hasRepeatedKey, jsonc, parseJson, replaceValue } from './json-text.ts';
import { presetArgumentIn, withPreset } from './preset.ts';

interface HookGroup {
  hooks?: { command?: unknown }[];
}
type Hooks = Record<string, HookGroup[] | undefined>;

const timeouts = { seconds: 30, milliseconds: 30_000 };

/**
 * Adds our hook to each event that lacks it, as text edits that leave the rest of the settings byte for byte.
 * `preset` is the argument that each of our hooks gets. Without it, they keep theirs.
 */
export function addHooks(settings: string | undefined, name: ClientName, command: string, preset?: string): string {
  let text = settings?.trim() ? settings : '{}\n';
  const hooks = readHooks(text, name);
  if (!hooks) text = appendValue(text, [], {}, 'hooks');

  const words = ` hook ${name}`;
  const events = eventKinds.map((kind) => {
    const event = clients[name].events[kind];
    const ours = (hooks?.[event] ?? [])
      .flatMap((group, groupIndex) =>
        (group.hooks ?? []).map((hook, index) => ({
          command: String(hook.command),
          path: ['hooks', event, groupIndex, 'hooks', index, 'command'],
        })),
      )
      .find((hook) => hook.command.includes('handoff-lint') && hook.command.includes(words));
    return { kind, event, ours };
  });
  const fresh = command + (preset ?? presetArgumentIn(events.find(({ ours }) => ours)?.ours?.command ?? ''));

  for (const { kind, event, ours } of events) {
    if (!hooks?.[event]) text = appendValue(text, ['hooks'], [hookGroup(name, kind, fresh)], event);
    else if (!ours) text = appendValue(text, ['hooks', event], hookGroup(name, kind, fresh));
    else {
      const base = isTiedToMachine(withPreset(ours.command, words, '')) ? command : ours.command;
      const renewed = withPreset(base, words, preset ?? presetArgumentIn(ours.command));
      if (renewed !== ours.command) text = replaceValue(text, ours.path, renewed);
    }
  }
  return text;
}

/** Only a command that setup wrote with an absolute path is renewed. Any other is the team's or the user's choice. */
function isTiedToMachine(command: string): boolean {
  return /^node "(?:[A-Za-z]:)?\/(?:[^"\\]|\\.)*\/handoff-lint\.cjs" hook \w+$/.test(command);
}

function hookGroup(name: ClientName, kind: EventKind, command: string): object {
  const { writeMatcher, timeoutUnit } = clients[name];
  const hooks = [{ type: 'command', command, timeout: timeouts[timeoutUnit] }];
  return kind === 'before-write' || kind === 'after-write' ? { matcher: writeMatcher, hooks } : { hooks };
}

function readHooks(text: string, name: ClientName): Hooks | undefined {
  const { settingsFile, settingsAllowComments, events } = clients[name];
  const refusal = (cause: string) =>
    new Refusal(`Cannot change ${settingsFile}: ${cause}. Mend it and run setup again`);

  const errors: ParseError[] = [];
  const tree = parseJson(text, errors, !settingsAllowComments);
  if (errors[0]) throw refusal(`it is not valid JSON (line ${text.slice(0, errors[0].offset).split('\n').length})`);
  const settings: unknown = jsonc().getNodeValue(tree);
  if (!isObject(settings)) throw refusal('it is not a JSON object');
  if (hasRepeatedKey(tree)) throw refusal('an object in it has the same key twice');

  const { hooks } = settings;
  if (hooks === undefined) return undefined;
  if (!isObject(hooks)) throw refusal('"hooks" is not an object');
  const odd = Object.values(events).find((event) => hooks[event] !== undefined && !isGroupList(hooks[event]));
  if (odd) throw refusal(`"hooks.${odd}" is not a list of the form [{"hooks": [{…}]}]`);
  return hooks as Hooks;
}

function isGroupList(value: unknown): boolean {
  return isObjectList(value) && value.every(({ hooks }) => hooks === undefined || isObjectList(hooks));
}

function isObjectList(value: unknown): value is Record<string, unknown>[] {
  return Array.isArray(value) && value.every(isObject);
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
