import { rules } from '../../rules/index.ts';
import { type Fix, fixesOf, type LintMessage, lintWith, withFixes } from '../engine/lint.ts';
import type { OpenPreset } from '../engine/preset.ts';
import type { RuleDefinition } from '../engine/rule.ts';
import { rawNotes } from '../markdown/compare-notes.ts';
import type { Note } from '../project/note.ts';
import type { Project } from '../project/project.ts';

export type { LintMessage };

const MOST_FIX_PASSES = 10;

/** The built-in rules, and those of the project's preset. */
export function rulesOf({ options }: Project): RuleDefinition[] {
  return [...rules, ...((options.preset as OpenPreset | undefined)?.rules ?? [])];
}

/** Every front end but remark itself gets its messages here. */
export function lintNote(note: Note): LintMessage[] {
  return lintWith(rulesOf(note.project), note);
}

/** For a caller that would drop the warnings, which are most of the work: their rules do not run. */
export function errorsIn(note: Note): LintMessage[] {
  const { project, config } = note;
  const givesErrors = ({ meta }: RuleDefinition): boolean => (config.rules.get(meta.id) ?? meta).severity === 'error';
  return lintWith(rulesOf(project), note, givesErrors);
}

export interface Linted {
  note: Note;
  messages: LintMessage[];
}

/** Applies fixes and lints again until none is left. A fix that would add an error or touch the notes is not made. */
export function applyFixes(start: Linted): Linted {
  let current = start;
  for (let pass = 0; pass < MOST_FIX_PASSES; pass++) {
    const fixes = fixesOf(current.messages);
    let next = fixes.length > 1 ? tryFixes(current, fixes) : undefined;
    for (const fix of fixes) next ??= tryFixes(current, [fix]);
    if (!next) break;
    current = next;
  }
  return current;
}

/** The messages, less the fixes that `applyFixes` would refuse. For a host that applies fixes by itself. */
export function withSafeFixes(linted: Linted): LintMessage[] {
  const fixes = fixesOf(linted.messages);
  const areAllSafe = fixes.length > 1 && tryFixes(linted, fixes);
  const safe = new Set(areAllSafe ? fixes : fixes.slice(-MOST_FIX_PASSES).filter((fix) => tryFixes(linted, [fix])));
  return linted.messages.map(({ fix, ...message }) => (fix && safe.has(fix) ? { ...message, fix } : message));
}

/** The file after the fixes, given last first, unless they would add an error or touch the notes. */
export function tryFixes(before: Linted, fixes: Fix[]): Linted | undefined {
  const { document } = before.note;
  const text = withFixes(document.markdown.source.raw, fixes);
  const note = before.note.withContent(text);
  const after = { note, messages: lintNote(note) };

  const errorsOf = ({ messages }: Linted, id: string): number =>
    messages.filter(({ ruleId, severity }) => ruleId === id && severity === 'error').length;
  const ruleIds = new Set(after.messages.map(({ ruleId }) => ruleId));
  const addsError = [...ruleIds].some((id) => errorsOf(after, id) > errorsOf(before, id));
  return addsError || rawNotes(note.document.markdown) !== rawNotes(document.markdown) ? undefined : after;
}
