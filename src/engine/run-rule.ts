import type { VFile } from 'vfile';
import { UsageError } from '../base/errors.ts';
import { oncePerObject } from '../base/memo.ts';
import { isAbandoned } from '../evidence/note-state.ts';
import { hasSuccessor, isCurrent } from '../evidence/past-notes.ts';
import type { Note } from '../project/note.ts';
import { compileSchema } from '../schema/compile.ts';
import { describeSettingsError } from '../schema/settings-errors.ts';
import { addFailure, addFinding, MOST_MESSAGES_PER_RULE } from './messages.ts';
import type { RuleDefinition, RuleMeta } from './rule.ts';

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

export function isOwnRule(id: string): boolean {
  return id.includes('/');
}

const defaultsOf = oncePerObject(({ options = {} }: RuleMeta) =>
  Object.fromEntries(Object.entries(options).flatMap(([name, it]) => ('default' in it ? [[name, it.default]] : []))),
);

export const optionsValidator = oncePerObject(({ id, options = {} }: RuleMeta) => {
  try {
    return compileSchema({ type: 'object', additionalProperties: false, properties: options });
  } catch (error) {
    throw error instanceof UsageError ? new UsageError(`the options that ${id} declares: ${error.message}`) : error;
  }
});

function requireValid(meta: RuleMeta, options: unknown): void {
  const validate = optionsValidator(meta);
  if (!validate(options)) throw new UsageError(`the options of ${meta.id}: ${describeSettingsError(validate.errors!)}`);
}
