// Writes what git and the recorded runs know into a note's own fields, and leaves their layout alone.
import { commandsIn } from '../../claims/commands.ts';
import { valueSpan } from '../../claims/git.ts';
import { currentRuns, lineFrom } from '../../evidence/recorded-passes.ts';
import type { Role } from '../../generated/annotations.ts';
import { say } from '../../language/languages.ts';
import type { Note } from '../../project/note.ts';
import type { Run } from '../../project/runs/runs.ts';
import type { Document } from '../../read/document.ts';
import { localDay, readDate } from '../../schema/dates.ts';
import type { Shape } from '../../schema/shape.ts';
import { type Facts, factsOf, named, runFacts } from '../draft/facts.ts';
import type { Edit } from '../memory/edits.ts';

const ONLY_IF_MISSING = ['issue', 'task', 'base-branch', 'verified', 'unverified'];

/** What git knows. The folder is given by its name alone, since the note may be published. */
export function factsNow({ repository, path: file }: Note, language: string): Facts {
  const facts = factsOf(repository, language, repository?.relative(file!));
  const slug = String(facts.branch?.() ?? 'session')
    .toLowerCase()
    .replace(/^.*\//, '')
    .replace(/[^a-z\d]+/g, '-');
  return {
    ...facts,
    date: undefined,
    verified: () => null,
    unverified: () => null,
    'session-id': () => `${localDay(new Date())}-${slug.replace(/^-|-$/g, '') || 'session'}`,
    worktree: repository && (() => String(facts.worktree?.()).replace(/`.*[/\\](?=.*`)/, '`')),
  };
}

/** What a section of metadata goes on saying, though its writer gives only what is new. */
export function factsKept(old: Document): Facts {
  const parts = (['issue', 'task', 'base-branch'] as const).flatMap((role) => old.withRole(role));
  const kept = parts.filter(({ parent }) => parent?.shape.schema['x-metadata']);
  return Object.fromEntries(kept.map(({ shape, text }) => [shape.role!, () => text]));
}

/** The recorded runs. An earlier result with no record was not run, as far as anyone knows. */
export function resultsNow(note: Note, old: Document, language: string, isGiven: (shape: Shape) => boolean): Facts {
  const runs = currentRuns(note).reverse();
  const lineOf = (run: Run): string => named(lineFrom(note, run));
  const lastCheck = runFacts(note, language)['last-check'];
  const notRun = old.format.withRole('not-run');
  const list = old.format.withRole('passed');
  if (!list || isGiven(list)) return { 'last-check': lastCheck };

  const textsOf = (role: Role): string[] => old.items(role).map(({ text }) => text);
  const isOf = (text: string, { key }: Run): boolean => commandsIn(text).some((it) => it.key === key);
  const unrecorded = (role: Role): string[] => textsOf(role).filter((text) => !runs.some((run) => isOf(text, run)));
  // What a failure was stays true while it fails.
  const failed = runs
    .filter(({ status }) => status)
    .map((run) => textsOf('failed').find((it) => isOf(it, run)) ?? lineOf(run));
  const passed = runs.filter(({ status }) => !status).map(lineOf);
  const commandOnly = (text: string): string => {
    const [command] = /^`[^`]+`/.exec(text) ?? [];
    return command ? say(language, 'draft.notRerun', { command }) : text;
  };
  const none = say(language, 'draft.noRuns');
  const stale = [
    ...unrecorded('not-run').filter((it) => it !== none),
    ...unrecorded('passed').map(commandOnly),
    ...unrecorded('failed'),
  ];
  return {
    'last-check': lastCheck,
    passed: () => (notRun ? passed : [...passed, ...unrecorded('passed')]),
    failed: () => (notRun ? failed : [...failed, ...unrecorded('failed')]),
    'not-run': () => (runs.length + stale.length > 0 ? [...new Set(stale)] : [none]),
  };
}

/** A field that is missing is added at the end of its section, if the schema asks for it or it has something to list. */
export function factEdits(document: Document, facts: Facts, language: string): Edit[] {
  const { format, parts, markdown } = document;
  const { source } = markdown;
  return Object.entries(facts).flatMap(([role, get]): Edit | [] => {
    const shape = format.withRole(role as Role);
    const fact = shape && get?.();
    if (!shape || fact === undefined) return [];
    const items = [fact ?? []].flat();
    const lines = items.length > 0 ? items : [noneIn(language)];
    const part = parts.find((it) => it.shape === shape);
    if (part?.value !== undefined && (part.isDoubtful === true || ONLY_IF_MISSING.includes(role))) return [];
    if (part && part.span !== part.anchor) {
      const before = source.slice({ start: source.lineAt(part.span.start).start, end: part.span.start });
      // A remark may follow a date, a branch or a commit.
      const token = shape.isFixed && shape.kind === 'scalar' && typeof part.value === 'string' && !part.placeholder;
      const value = token && (part.value as string);
      if (value && (!shape.isDate || readDate(value))) return { ...valueSpan(document, part, value), text: lines[0]! };
      // A date that cannot be read is for its writer to mend.
      if (token) return [];
      const { end } = part.span;
      const text = laidOut(lines, before);
      const start = part.span.start - (text.startsWith('\n') ? before.length - before.trimEnd().length : 0);
      return end > part.span.start ? { start, end, text } : [];
    }
    const section = parts.find((it) => it.shape === shape.parent && it.parent && !it.placeholder && !it.saysNone);
    if (part || !section || !(shape.isRequired || shape.isRecommended || (shape.kind === 'array' && items.length > 0)))
      return [];
    const { end } = source.lineAt(section.span.end);
    const label = `- ${shape.nameIn(language)}: `;
    return { start: end, end, text: `\n${label}${laidOut(lines, label)}`.replace(': \n', ':\n') };
  });
}

/** `before` is what stands on the line ahead of the value. */
function laidOut(lines: string[], before: string): string {
  if (before.trim() === '') return lines.map((line) => `- ${line}`).join(`\n${before}`);
  const indent = /^( *)[-*+] /.exec(before)?.[1];
  return lines.length > 1 && indent !== undefined
    ? lines.map((line) => `\n${indent}  - ${line}`).join('')
    : lines.join(', ');
}

function noneIn(language: string): string {
  return say(language, 'brief.none').replace(/^n/, 'N');
}
