import os from 'node:os';
import path from 'node:path';
import data from '../schemas/data/damage.json' with { type: 'json' };
import { once } from '../src/base/memo.ts';
import { escapeRegExp, matchesOf, type Span, spanOfMatch } from '../src/base/text.ts';
import type { Prose } from '../src/claims/prose.ts';
import { defineRule } from '../src/engine/define-rule.ts';
import { A_STEP, CONTINUE } from '../src/engine/examples.ts';
import { checkWords } from '../src/engine/word-rule.ts';
import type { Role } from '../src/generated/annotations.ts';
import { words } from '../src/language/languages.ts';
import { isLinkedWorktree } from '../src/project/git/layout.ts';
import type { Note } from '../src/project/note.ts';
import type { Document } from '../src/read/document.ts';

const ROLES: Role[] = ['next-action', 'task', 'in-progress', 'step'];
const LONGEST = 80;
const EXPLAINS = /`|\]\(|[:：(（—]|\s-\s|\w[./]\w/;
const option = words('damage.options').within(
  (any) => `${any} ?[a-d1-4](?![\\w-]|\\.\\d)|${any}${words('damage.optionNumbers').source}`,
);
const pointer = {
  message: '{text} points to a conversation that the reader cannot see',
  hint: 'Say here what was meant.',
};

export default defineRule(
  {
    id: 'no-unreachable-pointers',
    severity: 'warning',
    summary: 'The note does not point to a temporary file or to the conversation that wrote it.',
    why: 'The next session has neither. A file that a command in the note makes, a log, and an option that the note explains are left alone.',
    examples: [
      CONTINUE.bad('a temporary file', '28:12-28:24', [A_STEP, 'Follow `/tmp/plan.md`.']),
      CONTINUE.bad('the conversation', '28:25-28:37', [A_STEP, 'Make the change that we discussed.']),
      CONTINUE.good('a command that makes its file', [A_STEP, 'Run `git diff > /tmp/a.diff`, and read `/tmp/a.diff`.']),
    ],
  },
  (context) => {
    const speaksOfOneOption = once(
      () => words('damage.options').spansIn(context.document.markdown.text, 2).length === 1,
    );
    checkWords(
      {
        in: () => temporaryFiles(context.note.claims),
        forbid: /.+/g,
        message: '{text} is a temporary file, which the next session may not have',
        hint: 'Move it into the project, or put what it says in the note.',
      },
      {
        forbid: { spansIn: (text) => inMainCheckout(text, context.note) },
        message: '{text} is in the main checkout, and this note is of another worktree',
        hint: "Write the path from the worktree's root, or the next session edits the wrong copy.",
      },
      { ...pointer, forbid: words('damage.conversation'), isProseOnly: true },
      { ...pointer, in: bareItems, forbid: words('damage.agreed') },
      // An option is explained if the note speaks of options anywhere else.
      {
        ...pointer,
        in: (document) => bareItems(document).filter(() => speaksOfOneOption()),
        forbid: option,
        unless: / [a-d]\b/g,
      },
    )(context);
  },
);

/** The paths into the main worktree of files that this one has too. What git ignores may lie only there. */
function inMainCheckout(text: string, { repository }: Note): Span[] {
  const { commonDirectory = '' } = repository?.layout ?? {};
  if (!repository || !isLinkedWorktree(repository.layout) || path.basename(commonDirectory) !== '.git') return [];
  const main = path.dirname(commonDirectory);
  const starts = [main, main.replace(os.homedir(), '~')].map((it) =>
    it.split(path.sep).map(escapeRegExp).join('[/\\\\]'),
  );
  return matchesOf(new RegExp(`(?<![\\w/])(?:${starts.join('|')})[/\\\\]([\\w./\\\\-]*\\w)`, 'g'), text)
    .filter(([, file]) => repository.files()?.tracked.has(file!.replaceAll('\\', '/')))
    .map(spanOfMatch);
}

/** Those that the reader has to act on, and that are too short to say what was agreed. */
function bareItems(document: Document): Span[] {
  const items = ROLES.flatMap((role) => document.items(role));
  return items.flatMap(({ text, span }) => (text.length > LONGEST || EXPLAINS.test(text) ? [] : span));
}

const MOST_PATHS = 200;
/** What stands before a path that a command writes. */
const WRITES = /(?:>|\btee(?: -a)?|\s(?:-o|--out[\w-]*)[ =]|\b(?:cp|mv) \S+)\s*["']?$/;

const temporaryPaths = once(() => {
  const folders = data.temporaryFolders.map(escapeRegExp).join('|');
  return new RegExp(
    `(?:(?<![\\w./~}-])|(?=AppData))(?:${folders})[\\w./\\\\-]{0,200}\\.([a-z]{1,5})(?![\\w/*{<-]|\\.\\w)`,
    'g',
  );
});

/** The temporary files that the note counts on. Each is given once. */
function temporaryFiles(prose: Prose): Span[] {
  const { markdown, document } = prose;
  const { text } = markdown;
  if (!/tmp|Temp|TMP|TEMP|\/var\/folders/.test(text)) return [];
  const matches = matchesOf(temporaryPaths(), text).slice(0, MOST_PATHS);
  const passed = new Set(
    matches.filter(({ index }) => WRITES.test(text.slice(Math.max(index - 80, 0), index))).map(([path]) => path),
  );
  return matches.flatMap(({ 0: path, 1: extension = '', index }) => {
    const span = { start: index, end: index + path.length };
    if (passed.has(path) || data.runtimeExtensions.includes(extension) || document.isInEarlierEntry(index)) return [];
    const isAlone =
      text[span.end] === '`' && /`(?:[A-Z]:[\w\\. -]*)?$/.test(text.slice(Math.max(index - 60, 0), index));
    // In a longer command it may as well be an output. Only a patch is surely read.
    const isCited = isAlone || !markdown.isVerbatim(index);
    if (!isCited && !/\bgit (?:apply|am) (?:-\S+ )*$/.test(text.slice(Math.max(index - 40, 0), index))) return [];
    const margin = isAlone ? 1 : 0;
    const { sentence: own, sequel, isStruck } = prose.at({ start: index - margin, end: span.end + margin });
    const sentence = `${own} ${sequel}`;
    passed.add(path);
    if (isStruck || words('damage.disposable').isIn(sentence)) return [];
    return data.documentExtensions.includes(extension) || words('damage.consulting').isIn(sentence) ? span : [];
  });
}
