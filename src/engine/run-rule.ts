import { VFile } from 'vfile';
import { rethrowing, UsageError } from '../base/errors.ts';
import { oncePerObject } from '../base/memo.ts';
import { hasSuccessor, isAbandoned, isCurrent } from '../evidence/note-state.ts';
import type { Message } from '../generated/report.ts';
import type { Note } from '../project/note.ts';
import { compileSchema } from '../schema/compile.ts';
import { describeSettingsError } from '../schema/errors.ts';
import { lastStep } from './last-step.ts';
import {
  addFailure,
  addFinding,
  type FileMessage,
  isOwnRule,
  type MessageExtras,
  MOST_MESSAGES_PER_RULE,
} from './messages.ts';
import type { RuleDefinition, RuleMeta } from './rule.ts';
import { customRulesOf } from './word-rule.ts';

const STATE_RULE = 'git-state';

/** A rule that throws leaves an error that nothing silences. A UsageError is the user's to mend, and is thrown on. */
export function runRule(rule: RuleDefinition, file: VFile, note: Note, hostOptions?: object): void {
  const { meta } = rule;
  const { document, project } = note;
  const setting = note.config.rules.get(meta.id);
  if (hostOptions !== undefined) requireValid(meta, hostOptions);
  // The config's own schema has checked those of the built-in rules.
  if (setting?.options && isOwnRule(meta.id)) requireValid(meta, setting.options);
  if (setting?.severity === 'off' || (note.unreadable && !meta.runsOnUnreadable)) return;
  const { appliesTo } = meta;
  if (appliesTo && (!isCurrent(note) || (appliesTo === 'current-work' && note.format.traits.kind === 'memory'))) return;

  const isWarning = (setting ?? meta).severity === 'warning' && meta.id !== STATE_RULE;
  // One warning stands for all that an abandoned note would draw.
  if (isWarning && !note.config.isOff(STATE_RULE) && isAbandoned(note) && !note.notesLoss()) return;
  // A lint comment may silence the first findings, so then the later ones are needed too.
  let room = document.markdown.lintComments.length > 0 ? Infinity : MOST_MESSAGES_PER_RULE;
  try {
    const result: unknown = rule.check({
      document,
      previous: note.previousDocument,
      subject: note,
      note,
      project,
      options: { ...defaultsOf(meta), ...(setting?.options ?? hostOptions) },
      report: (finding) => {
        // Finding a successor takes a reading of the history, so it waits for a finding.
        if (appliesTo && (document.isInEarlierEntry(finding.span.start) || hasSuccessor(note))) return;
        if (room-- > 0) addFinding(file, document.markdown.source, meta, finding);
      },
    });
    if (result instanceof Promise) {
      result.catch(() => {});
      throw new TypeError('a rule cannot be async');
    }
  } catch (error) {
    if (error instanceof UsageError) throw error;
    const cause = error instanceof Error ? error.message : String(error);
    addFailure(file, meta.id, `The rule ${meta.id} failed: ${cause}`, 'Mend the rule, or turn it off in the config.');
  }
}

const defaultsOf = oncePerObject(({ options = {} }: RuleMeta) =>
  Object.fromEntries(Object.entries(options).flatMap(([name, it]) => ('default' in it ? [[name, it.default]] : []))),
);

export const optionsValidator = oncePerObject(({ id, options = {} }: RuleMeta) => {
  const compile = () => compileSchema({ type: 'object', additionalProperties: false, properties: options });
  return rethrowing(
    UsageError,
    compile,
    ({ message }) => new UsageError(`the options that ${id} declares: ${message}`),
  );
});

function requireValid(meta: RuleMeta, options: unknown): void {
  const validate = optionsValidator(meta);
  if (!validate(options)) throw new UsageError(`the options of ${meta.id}: ${describeSettingsError(validate.errors!)}`);
}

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
