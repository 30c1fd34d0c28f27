import { rules } from '../../rules/index.ts';
import { surplus } from '../base/groups.ts';
import type { OpenPreset } from '../engine/preset.ts';
import type { RuleDefinition } from '../engine/rule.ts';
import { type Fix, fixesOf, type LintMessage, lintWith, withFixes } from '../engine/run-rule.ts';
import { customRulesOf } from '../engine/word-rule.ts';
import { rawNotes } from '../markdown/compare-notes.ts';
import { Note } from '../project/note.ts';
import type { Project } from '../project/project.ts';

export type { LintMessage };

const MOST_FIX_PASSES = 10;

const ALWAYS_NEW = /^(?:no-secrets|manual-notes-(?:kept|edited))$/;

/** The built-in rules, and those of the project's preset. */
export function rulesOf({ options }: Project): RuleDefinition[] {
  return [...rules, ...((options.preset as OpenPreset | undefined)?.rules ?? [])];
}

/** With those of the config at the current folder, for a front end that lists its rules before it sees a file. */
export function listedRules(project: Project): RuleDefinition[] {
  return [...rulesOf(project), ...customRulesOf(project.configAt(project.cwd))];
}

/** The findings that the file at the base revision, or else at HEAD, does not have too. A secret is always one. */
export function onlyNew({ note, messages }: Linted): LintMessage[] {
  const { project, path: file, format } = note;
  const content =
    file === undefined ? undefined : note.repository?.fileAt(project.options.base ?? 'HEAD', file)?.content;
  if (!content || messages.length === 0) return messages;
  const keyIn = ({ document }: Note, { ruleId, message, line, column, endLine, endColumn }: LintMessage): string => {
    const { source } = document.markdown;
    // The numbers in a message are lines, counts and ages.
    const marked = source.slice(source.line(line)).slice(column - 1, line === endLine ? endColumn - 1 : undefined);
    return [ruleId, message.replace(/\d+/g, ''), line === 1 ? '' : marked].join('\0');
  };
  const old = new Note(project, file, { content, format, previous: null });
  const isSame = note.markdown ? note.markdown.source.text === old.markdown?.source.text : false;
  const known = (isSame ? messages : lintNote(old)).map((it) => keyIn(isSame ? note : old, it));
  const fresh = new Set(surplus(messages, (it) => keyIn(note, it), known));
  return messages.filter((it) => it.failed ?? (ALWAYS_NEW.test(it.ruleId) || fresh.has(it)));
}

/** Every front end but remark itself gets its messages here. */
export function lintNote(note: Note): LintMessage[] {
  return lintWith(rulesOf(note.project), note);
}

/** For a caller that would drop the warnings, which are most of the work: their rules do not run. */
export function errorsIn(note: Note): LintMessage[] {
  return lintWith(rulesOf(note.project), note, ({ meta }) => note.config.isError(meta));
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

  const addsError = addedErrors(before.messages, after.messages).length > 0;
  return addsError || rawNotes(note.document.markdown) !== rawNotes(document.markdown) ? undefined : after;
}

/** The errors of each rule that has more of them than it had. */
export function addedErrors(before: LintMessage[], after: LintMessage[]): LintMessage[] {
  const errorsOf = (all: LintMessage[], id: string) => all.filter((it) => it.ruleId === id && it.severity === 'error');
  const ids = [...new Set(after.map(({ ruleId }) => ruleId))];
  return ids.flatMap((id) => (errorsOf(after, id).length > errorsOf(before, id).length ? errorsOf(after, id) : []));
}
