import { VFile } from 'vfile';
import type { Message } from '../generated/report.ts';
import type { Note } from '../project/note.ts';
import { lastStep } from './last-step.ts';
import type { FileMessage, MessageExtras } from './messages.ts';
import type { RuleDefinition } from './rule.ts';
import { runRule } from './run-rule.ts';
import { customRulesOf } from './word-rule.ts';

export type LintMessage = Message & MessageExtras;

/** The steps that remark takes through a preset, for every other front end. */
export function lintWith(
  given: RuleDefinition[],
  note: Note,
  isWanted: (rule: RuleDefinition) => boolean = () => true,
): LintMessage[] {
  const { document } = note;
  const rules = [...given, ...customRulesOf(note.config)];
  // Asked for here, so that an unknown --base is refused whichever rules are on.
  void note.previous;
  const file = new VFile({ path: note.path, value: document.markdown.source.raw });
  for (const rule of rules) if (isWanted(rule)) runRule(rule, file, note);
  lastStep(file, note, rules);
  return file.messages.map(toMessage).sort((a, b) => a.line - b.line || a.column - b.column);
}

function toMessage(message: FileMessage): LintMessage {
  const { line = 1, column = 1, place, fix, conceal, failed } = message;
  const end = place && 'end' in place ? place.end : { line, column };
  return {
    ruleId: message.ruleId!,
    severity: message.fatal ? 'error' : 'warning',
    line,
    column,
    endLine: end.line,
    endColumn: end.column,
    message: message.reason,
    hint: message.note ?? '',
    ...(fix && { fix }),
    ...(conceal && { conceal }),
    ...(failed && { failed }),
  };
}

export type Fix = NonNullable<LintMessage['fix']>;

/** The fixes that do not overlap. Last first, so that one edit does not move the next. */
export function fixesOf(messages: LintMessage[]): Fix[] {
  const kept: Fix[] = [];
  for (const fix of messages.flatMap((message) => message.fix ?? []).sort((a, b) => b.range[0] - a.range[0])) {
    if (fix.range[1] <= (kept.at(-1)?.range[0] ?? Infinity)) kept.push(fix);
  }
  return kept;
}

/** `fixes` come last first. */
export function withFixes(text: string, fixes: Fix[]): string {
  return fixes.reduce((before, { range, text }) => before.slice(0, range[0]) + text + before.slice(range[1]), text);
}
