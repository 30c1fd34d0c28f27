import { decodeBytes } from '../base/text.ts';
import type { OpenPreset } from '../engine/preset.ts';
import type { Fix } from '../engine/run-rule.ts';
import { orUnreadable, SymbolicLink, Unreadable } from '../markdown/limits.ts';
import { type FileContent, Note } from '../project/note.ts';
import { Project } from '../project/project.ts';
import { redact } from '../secrets/redact.ts';
import { type LintMessage, lintNote, tryFixes, withSafeFixes } from '../workflow/lint.ts';
import { mayBeHandoff } from './agents/relevance.ts';

const TOP = { line: 1, column: 1, endLine: 1, endColumn: 1 };

export interface OpenText {
  messages: LintMessage[];
  /** A message's fix, unless it would add an error or touch the notes. For a host whose user picks one. */
  safeFixOf: (message: LintMessage) => Fix | undefined;
  /** The messages, with those fixes that are safe together. For a host that applies them all. */
  withSafeFixes: () => LintMessage[];
}

/**
 * Checks the text that an editor or another linter holds for a path; any file that is no handoff gives no message.
 * Fixes count in that text. Config and git are read afresh, and a failure is a message too, so that it is seen.
 */
export function checkOpenText(cwd: string, file: string, text: string, preset?: OpenPreset): OpenText {
  try {
    const project = new Project({ cwd, preset });
    if (!mayBeHandoff(project.resolve(file), project.formats)) return withNoFixes([]);
    const note = new Note(project, file, { content: contentOf(project, file, text) }).openAs('found');
    if (!note) return withNoFixes([]);
    const linted = { note, messages: lintNote(note) };
    const gaps = project.gaps().map(({ message, hidesErrors }): LintMessage => {
      const severity = hidesErrors ? 'error' : 'warning';
      return { ruleId: 'unchecked', severity, ...TOP, message, hint: 'This file was not wholly checked.' };
    });
    const droppedBom = note.document.markdown.source.raw.length - text.length;
    const inText = (fix: Fix): Fix => ({ ...fix, range: [fix.range[0] - droppedBom, fix.range[1] - droppedBom] });
    return {
      messages: [...gaps, ...linted.messages],
      safeFixOf: ({ fix }) => fix && tryFixes(linted, [fix]) && inText(fix),
      withSafeFixes: () => [...gaps, ...withSafeFixes(linted)].map((it) => ({ ...it, fix: it.fix && inText(it.fix) })),
    };
  } catch (error) {
    const message = redact((error as Error).message);
    return withNoFixes([{ ruleId: 'config', severity: 'error', ...TOP, message, hint: 'This file was not checked.' }]);
  }
}

/** A host follows a link, drops a BOM and hides bytes that are not UTF-8. So a text as saved is read from the disk. */
function contentOf(project: Project, file: string, text: string): FileContent | undefined {
  const saved = orUnreadable(() => project.read(project.resolve(file)));
  if (saved instanceof Unreadable) return saved instanceof SymbolicLink ? undefined : text;
  return decodeBytes(saved).replace(/^\uFEFF/, '') === text ? saved : text;
}

function withNoFixes(messages: LintMessage[]): OpenText {
  return { messages, safeFixOf: () => undefined, withSafeFixes: () => messages };
}
