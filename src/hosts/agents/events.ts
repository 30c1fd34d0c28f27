import path from 'node:path';
import { destinationOf, type FileChange } from './changes.ts';
import { clients, eventKinds, type ClientName } from './clients.ts';
import { parsePatch } from './parse-patch.ts';

/** `name` is the client's own name for the event, which a reply has to repeat. Paths are absolute. */
export type AgentEvent = { name: string; cwd: string } & (
  | { kind: 'before-write'; paths: string[]; changes: FileChange[] }
  | { kind: 'after-write'; paths: string[] }
  | { kind: 'stop'; alreadyBlocked: boolean }
  | { kind: 'start'; source?: string }
);

type Fields = Record<string, unknown>;

const fileTools = new Set<unknown>(['Write', 'Edit', 'MultiEdit', 'write_file', 'replace']);

/** Reads a hook's standard input. Whatever is not understood gives `undefined`, which must never block the agent. */
export function readEvent(client: ClientName, input: string): AgentEvent | undefined {
  const fields = parseFields(input);
  const { events } = clients[client];
  const kind = eventKinds.find((candidate) => events[candidate] === fields.hook_event_name);
  if (!kind) return undefined;

  const common = { name: events[kind], cwd: path.resolve(asString(fields.cwd) ?? '') };
  if (kind === 'stop') return { ...common, kind, alreadyBlocked: Boolean(fields.stop_hook_active) };
  if (kind === 'start') return { ...common, kind, source: asString(fields.source) };

  const { paths, changes } = readToolCall(fields.tool_name, asFields(fields.tool_input), common.cwd);
  if (kind === 'after-write') return paths.length > 0 ? { ...common, kind, paths } : undefined;
  return changes.length > 0 ? { ...common, kind, paths, changes } : undefined;
}

/** Whether the input is a sound event about a tool that writes no file, as a wide matcher lets through. */
export function isAboutOtherTool(input: string): boolean {
  const { tool_name: tool } = parseFields(input);
  return typeof tool === 'string' && tool !== 'apply_patch' && !fileTools.has(tool);
}

function readToolCall(tool: unknown, input: Fields, cwd: string): { paths: string[]; changes: FileChange[] } {
  if (tool === 'apply_patch') {
    const changes = parsePatch(asString(input.command) ?? '', cwd);
    return { paths: [...new Set(changes.flatMap((change) => [change.path, destinationOf(change)]))], changes };
  }

  const given = asString(input.file_path);
  if (!fileTools.has(tool) || !given) return { paths: [], changes: [] };
  const file = path.resolve(cwd, given);
  const text = asString(input.content);
  if (text !== undefined) {
    return { paths: [file], changes: [{ type: 'write', path: file, text, keepsLineEnds: tool === 'write_file' }] };
  }
  const edits: unknown[] = Array.isArray(input.edits) ? input.edits : [input];
  return { paths: [file], changes: edits.flatMap((edit) => readReplacement(asFields(edit), file)) };
}

function readReplacement(edit: Fields, file: string): FileChange[] {
  const { old_string: oldText, new_string: newText, expected_replacements: expected } = edit;
  if (typeof oldText !== 'string' || typeof newText !== 'string') return [];
  const count = edit.replace_all || edit.allow_multiple ? 'any' : typeof expected === 'number' ? expected : 1;
  return [{ type: 'replace', path: file, oldText, newText, count }];
}

function parseFields(input: string): Fields {
  try {
    // Trimming also drops the BOM that PowerShell puts before piped text.
    return asFields(JSON.parse(input.trimStart()));
  } catch {
    return {};
  }
}

function asFields(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

function asString(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}
