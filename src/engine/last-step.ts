import type { Root, RootContent } from 'mdast';
import remarkLint from 'remark-lint';
import { type Processor, type Transformer, unified } from 'unified';
import type { VFile } from 'vfile';
import { rules } from '../../rules/index.ts';
import noSecrets from '../../rules/no-secrets.ts';
import type { Markdown } from '../markdown/markdown.ts';
import { type Inspection, inspectionOf } from './inspection.ts';
import { MOST_MESSAGES_PER_RULE } from './define-rule.ts';
import { redact, REDACTED } from '../secrets/redact.ts';

declare module 'unified' {
  interface Data {
    /** Set by a host that never prints the document, so a secret need not be fatal to stay unprinted. */
    handoffNeverPrints?: boolean;
  }
}

/** remark-lint compares each with each message. Past this many, none silences anything. */
const MOST_LINT_COMMENTS = 1000;
const RULE_IDS = new Set(rules.map((rule) => rule.meta.id));
const messageControl = unified().use(remarkLint);

/** Applies the config's severities and the lint comments, and redacts every message. */
export function lastStep(this: Processor): Transformer<Root> {
  return (tree, file) => {
    const inspection = inspectionOf(file);
    if (!inspection) return;
    applyConfig(file, inspection, !this.data('handoffNeverPrints'));
    applyLintComments(file, inspection.document.markdown);
    dropFlood(file);
    redactMessages(file, inspection.document.markdown);
    // Keeps a remark-lint of the user's own from dropping messages that lie after the last node.
    delete tree.position?.end.offset;
  };
}

function applyConfig(file: VFile, { subject, checked }: Inspection, mayPrint: boolean): void {
  const settings = subject.config.rules;
  // The config outranks a .remarkrc that turned the rule off.
  for (const rule of rules) if (settings.has(rule.meta.id) && !checked.has(rule.meta.id)) rule.run(file);
  for (const message of file.messages) {
    const setting = settings.get(message.ruleId ?? '');
    if (setting) message.fatal = setting.severity === 'error';
    // remark prints the document unless a message is fatal, and a file that was not read may hold anything.
    if (mayPrint && (message.ruleId === noSecrets.meta.id || subject.unreadable)) message.fatal = true;
  }
}

/** remark-lint gets a tree of just its comments: walking the real one is slow, and its patterns slower on bad HTML. */
function applyLintComments(file: VFile, { lintComments }: Markdown): void {
  if (lintComments.length === 0 || lintComments.length > MOST_LINT_COMMENTS) return;
  const children = lintComments.map(({ node, next }): RootContent => {
    const covered = next ? [{ type: 'thematicBreak' as const, position: next.position }] : [];
    return { type: 'blockquote', position: node.position, children: [node, ...covered] };
  });
  const start = { line: 1, column: 1, offset: 0 };
  messageControl.runSync({ type: 'root', children, position: { start, end: { line: 1, column: 1 } } } as Root, file);
}

function dropFlood(file: VFile): void {
  const counts = new Map<string, number>();
  file.messages = file.messages.filter((message) => {
    const id = message.ruleId ?? '';
    const count = (counts.get(id) ?? 0) + 1;
    counts.set(id, count);
    if (!RULE_IDS.has(id)) return true;
    if (count === MOST_MESSAGES_PER_RULE) message.note += ` This rule reports ${count} findings in a file at most.`;
    return count <= MOST_MESSAGES_PER_RULE;
  });
}

/** Our rules see only masked text, but git's answers and other people's rules may hold anything. */
function redactMessages(file: VFile, { source }: Markdown): void {
  for (const message of file.messages) {
    let { reason, note } = message;
    if (source.secrets.length > 0 && !RULE_IDS.has(message.ruleId ?? '')) {
      for (const secret of source.secrets) reason = reason.replaceAll(source.rawSlice(secret), REDACTED);
      note = message.actual = message.expected = message.ancestors = message.cause = undefined;
    }
    message.message = message.reason = redact(reason);
    message.note = note && redact(note);
  }
}
