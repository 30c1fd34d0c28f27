import type { Html, Root, RootContent } from 'mdast';
import { messageControl } from 'unified-message-control';
import type { VFile } from 'vfile';
import type { Markdown } from '../markdown/markdown.ts';
import type { Note } from '../project/note.ts';
import { printable, redact, REDACTED } from '../secrets/redact.ts';
import { type FileMessage, isOwnRule, MOST_MESSAGES_PER_RULE, SOURCES } from './messages.ts';
import type { RuleDefinition } from './rule.ts';

/** Each is compared with each message. Past this many, none silences anything. */
const MOST_LINT_COMMENTS = 1000;

const namedAsMissing = new Set<string>();

/** Applies the config's severities and the lint comments, and redacts every message. */
export function lastStep(file: VFile, note: Note, rules: RuleDefinition[]): void {
  const { markdown } = note.document;
  const settings = note.config.rules;
  const isOurs = (id: string | undefined): boolean => rules.some(({ meta }) => meta.id === id);
  for (const [id, { severity }] of settings) if (severity !== 'off' && !isOurs(id)) sayNotLoaded(id);

  for (const message of file.messages as FileMessage[]) {
    const setting = settings.get(message.ruleId ?? '');
    if (message.failed) Object.assign(message, { fatal: true, source: SOURCES.unsilenceable });
    else if (setting) message.fatal = setting.severity === 'error';
  }
  applyLintComments(file, markdown);
  dropFlood(file, isOurs);
  redactMessages(file, markdown, isOurs);
}

/** On standard error under every host, since it is a fault of the run and of no file. */
function sayNotLoaded(id: string): void {
  if (namedAsMissing.has(id)) return;
  namedAsMissing.add(id);
  process.stderr.write(
    `handoff-lint: the config sets the rule ${redact(id)}, which no preset in use has; see --preset\n`,
  );
}

/** The library gets a tree of just the comments, since walking the real one is slow. */
function applyLintComments(file: VFile, { lintComments }: Markdown): void {
  if (lintComments.length === 0 || lintComments.length > MOST_LINT_COMMENTS) return;
  const children = lintComments.map(({ node, next }): RootContent => {
    const covered = next ? [{ type: 'thematicBreak' as const, position: next.position }] : [];
    return { type: 'blockquote', position: node.position, children: [node, ...covered] };
  });
  const position = { start: { line: 1, column: 1, offset: 0 }, end: { line: 1, column: 1 } };
  // remark-lint's own reader of comments takes no id with a slash.
  const marker = (node: unknown): { name: string; attributes: string } => ({
    name: 'lint',
    attributes: (node as Html).value.replace(/^\s*<!--\s*lint|-->\s*$/g, ''),
  });
  const tree: Root = { type: 'root', children, position };
  messageControl(tree, { file, marker, name: 'lint', source: SOURCES.silenceable, test: 'html' });
}

function dropFlood(file: VFile, isOurs: (id: string) => boolean): void {
  const counts = new Map<string, number>();
  file.messages = file.messages.filter((message) => {
    const id = message.ruleId ?? '';
    const count = (counts.get(id) ?? 0) + 1;
    counts.set(id, count);
    if (count < MOST_MESSAGES_PER_RULE || !isOurs(id)) return true;
    message.note += ` This rule reports ${count} findings in a file at most.`;
    return count === MOST_MESSAGES_PER_RULE;
  });
}

/** The built-in rules quote only masked text, but git's answers and other people's rules may hold anything. */
function redactMessages(file: VFile, { source }: Markdown, isOurs: (id: string) => boolean): void {
  const withoutValues = (text: string): string =>
    source.secrets.reduce(
      (rest, secret) => rest.replaceAll(printable(source.rawSlice(secret)), REDACTED),
      printable(text),
    );
  for (const message of file.messages as FileMessage[]) {
    const id = message.ruleId ?? '';
    let { reason, note } = message;
    if (source.secrets.length > 0 && (isOwnRule(id) || !isOurs(id) || message.failed)) {
      reason = withoutValues(reason);
      note = note && isOurs(id) ? withoutValues(note) : undefined;
      if (!isOurs(id)) message.actual = message.expected = message.ancestors = message.cause = undefined;
    }
    message.message = message.reason = redact(reason);
    message.note = note && redact(note);
  }
}
