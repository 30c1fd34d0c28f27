import { SymbolicLink, Unreadable } from '../markdown/limits.ts';
import type { Source } from '../markdown/source.ts';
import { inspect } from '../engine/inspection.ts';
import type { OpenPreset } from '../engine/preset.ts';
import { orUnreadable, Project } from '../project/project.ts';
import { type Content, Subject } from '../project/subject.ts';
import { redact } from '../secrets/redact.ts';
import { lintInspection, type LintMessage, withSafeFixes } from '../workflow/lint.ts';
import { mayBeHandoff } from './agents/relevance.ts';

export interface OpenTextMessage extends LintMessage {
  /** The fix as text to put in the message's own range, where it can be said that way. */
  replacement?: string;
}

/**
 * Checks the text that an editor or another linter holds for a path; any file that is no handoff gives no message.
 * Fixes count in that text. Config and git are read afresh, and a failure is a message too, so that it is seen.
 */
export function lintOpenText(cwd: string, file: string, text: string, preset?: OpenPreset): OpenTextMessage[] {
  try {
    const project = new Project({ cwd, preset });
    const path = project.resolve(file);
    if (project.formats.namedLike(path).length === 0 && !mayBeHandoff(path)) return [];
    const inspection = inspect(new Subject(project, file, contentOf(project, file, text)), 'found');
    if (!inspection) return [];
    const messages = withSafeFixes({ inspection, messages: lintInspection(inspection) });
    return messages.map((message) => withFixIn(text, inspection.document.markdown.source, message));
  } catch (error) {
    const place = { line: 1, column: 1, endLine: 1, endColumn: 1 };
    const message = redact((error as Error).message);
    return [{ ruleId: 'config', severity: 'error', ...place, message, hint: 'This file was not checked.' }];
  }
}

/** A host follows a link, drops a BOM and hides bytes that are not UTF-8. So a text as saved is read from the disk. */
function contentOf(project: Project, file: string, text: string): Content | undefined {
  const saved = orUnreadable(() => project.read(project.resolve(file)));
  if (saved instanceof Unreadable) return saved instanceof SymbolicLink ? undefined : text;
  return new TextDecoder().decode(saved) === text ? saved : text;
}

function withFixIn(text: string, source: Source, message: LintMessage): OpenTextMessage {
  const { fix, line, column, endLine, endColumn } = message;
  if (!fix) return message;
  const [start, end] = fix.range;
  const offsetOf = (line: number, column: number): number => source.rawOffset(source.line(line).start + column - 1);
  const isInPlace = start === offsetOf(line, column) && end === offsetOf(endLine, endColumn);
  const droppedBom = source.raw.length - text.length;
  return {
    ...message,
    fix: { range: [start - droppedBom, end - droppedBom], text: fix.text },
    replacement: isInPlace ? fix.text : undefined,
  };
}
