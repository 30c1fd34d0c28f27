import type { HandoffPreset } from '../presets/define-preset.ts';
import { UsageError } from './base/errors.ts';
import type { Extras } from './generated/extras.ts';
import type { DataBySchema } from './generated/formats.ts';
import { Note } from './project/note.ts';
import { Project, type ProjectOptions } from './project/project.ts';
import { type DocumentData, exportData } from './read/data.ts';
import { type LintMessage, lintNote } from './workflow/lint.ts';
import { openPreset } from './workflow/load-preset.ts';

export { definePreset } from '../presets/define-preset.ts';
export { defineRule } from './engine/define-rule.ts';
export { UsageError };
export type { Span } from './base/text.ts';
export type { PresetDefinition } from './engine/preset.ts';
export type { Finding, Rule, RuleContext, RuleExample, RuleMeta } from './engine/rule.ts';
export type { AnnotatedSchema, Role } from './generated/annotations.ts';
export type { DocumentData, Extras, HandoffPreset, LintMessage };
export type * from './generated/formats.ts';
export type { ConfigFile } from './generated/config.ts';
export type { FileReport, Message, Report, Severity } from './generated/report.ts';

export interface Options extends Omit<ProjectOptions, 'staged' | 'preset'> {
  /** Where the text is or will be saved. It selects the schema, the config and the repository. */
  path?: string;
  /** The name of a built-in preset, or what `definePreset` gives. */
  preset?: string | HandoffPreset;
}

export interface LintResult {
  /** Undefined when the config ignores the path. */
  schema: string | undefined;
  messages: LintMessage[];
}

/** Checks a document as the command would. Throws a UsageError for a bad config, schema or option. */
export function lint(content: string | Uint8Array, options: Options = {}): LintResult {
  const note = open(content, options);
  return { schema: note?.format.name, messages: note ? lintNote(note) : [] };
}

/** A document's data, with secrets redacted. It is partial where the document is invalid. */
export function parse<Name extends keyof DataBySchema>(
  content: string | Uint8Array,
  options: Options & { schema: Name },
): Partial<DataBySchema[Name]> & Extras;
export function parse(content: string | Uint8Array, options?: Options): DocumentData;
export function parse(content: string | Uint8Array, options: Options = {}): DocumentData {
  const note = open(content, options);
  if (!note) throw new UsageError('the config ignores this file');
  if (note.unreadable) throw note.unreadable;
  return exportData(note.document);
}

function open(content: string | Uint8Array, { path, preset, ...options }: Options): Note | undefined {
  return new Note(new Project({ ...options, preset: openPreset(preset) }), path, { content }).openAs('named');
}
