import { once } from '../../base/memo.ts';
import { foldersUpFrom } from '../../base/paths.ts';
import type { Span } from '../../base/text.ts';
import { commandsInCode } from '../../claims/commands.ts';
import { reportedFailures } from '../../claims/results.ts';
import { openItems, stepsWith } from '../../claims/steps.ts';
import { currentRuns } from '../../evidence/recorded-passes.ts';
import type { Role } from '../../generated/annotations.ts';
import { baseFolder } from '../../project/formats.ts';
import type { Note } from '../../project/note.ts';
import { Document, ownText, textPart } from '../../read/document.ts';
import type { Part } from '../../read/parts.ts';
import { fallbackFormat, isBuiltIn } from '../../schema/format.ts';
import { holdsCheck } from '../../shell/checks.ts';
import { excerpt, excerptsIn, excerptsOf } from '../excerpts.ts';
import type { Phrases } from '../phrases.ts';

type Listed = 'inProgress' | 'next' | 'blocked' | 'ruledOut';

type Key = Listed | 'task' | 'constraints' | 'failed' | 'doneWhen' | 'decisions' | 'openQuestions';

export interface BriefWork extends Record<Listed, string[]> {
  issue: string | null;
  task: string | null;
  /** The lists that are empty because the note says so, not because it is silent. */
  none: ('inProgress' | 'next')[];
  doneWhen: string[];
  constraints: string[];
  /** The line of the work's file on which each key's first item stands. */
  lines: Partial<Record<Key, number>>;
  /** The keys that no heading or label plainly names. */
  guessed: Key[];
  failed: string[];
  /** Of the next actions that have one. */
  acceptance: string[];
  decisions: string[];
  openQuestions: string[];
  /** The same and further lists, each item with its fields. */
  details: Record<Listed | 'planned' | 'verified' | 'notRun' | 'environment', string[]>;
}

const MOST_CHECKS = 200;

export function workOf(note: Note, phrases: Phrases): BriefWork {
  const { document, format } = note;
  const { markdown } = document;
  const readerOf = readersOf(document);
  const open = (role: Role): Part[] => openItems(readerOf(role), role);
  const own = format.withRole('step') ? note : stepListsNear(note).find((list) => list.path === note.path);
  const beside = stepsBeside(note);

  /** The note's own word comes first. Its list of steps speaks where it does not. */
  const partsOf = (role: Role, status: string): Part[] => {
    const parts = [...open(role), ...stepsWith(status, own?.document)];
    return parts.length > 0 ? parts : stepsWith(status, beside?.document);
  };
  const nextParts = partsOf('next-action', 'pending');
  const unverified = (text: string): string => phrases.say('unverified', { text });
  const listsBy = (show: (part: Part) => string[]): Record<Listed, string[]> => ({
    inProgress: [
      ...partsOf('in-progress', 'in-progress').flatMap(show),
      ...open('unverified').flatMap(show).map(unverified),
    ],
    next: nextParts.flatMap(show),
    blocked: partsOf('blocked', 'blocked').flatMap(show),
    ruledOut: open('ruled-out').flatMap(show),
  });
  const inFull = (part: Part): string[] => withFields(part, phrases);
  const allOf = (role: Role): string[] => readerOf(role).withRole(role).flatMap(inFull);
  const openOf = (role: Role): string[] => open(role).flatMap(inFull);
  const verified = allOf('verified');
  const short = listsBy(excerptsIn);

  const hasSteps =
    own !== undefined && (own.document.withRole('step').length > 0 || (own.markdown && own.document.isEmpty));
  const isAnswered = (role: Role): boolean =>
    Boolean(hasSteps) ||
    readerOf(role).parts.some((part) => part.shape.role === role && (part.saysNone || part.children.length > 0));
  const none: BriefWork['none'] = [];
  if (short.inProgress.length === 0 && isAnswered('in-progress')) none.push('inProgress');
  if (short.next.length === 0 && isAnswered('next-action')) none.push('next');

  const plan = format.withRole('task') ? undefined : planAbove(note)?.document;
  const about = (role: Role): Part | undefined => openItems(plan ?? readerOf(role), role)[0];
  const goal = about('task');
  const taskPart = goal ?? about('summary');
  const [task = null] = taskPart ? excerptsIn(taskPart) : [];
  const failed = openOf('failed');
  const failures = failuresInProse(note, failed);

  const firsts: Record<Key, Part | undefined> = {
    task: taskPart,
    next: nextParts[0],
    inProgress: partsOf('in-progress', 'in-progress')[0] ?? open('unverified')[0],
    blocked: partsOf('blocked', 'blocked')[0],
    ruledOut: open('ruled-out')[0],
    constraints: open('constraint')[0],
    failed: open('failed')[0],
    doneWhen: readerOf('done-when').withRole('done-when')[0],
    decisions: readerOf('decision').withRole('decision')[0],
    openQuestions: open('open-question')[0],
  };
  const found = Object.entries(firsts).filter((entry): entry is [Key, Part] => entry[1] !== undefined);
  const isElsewhere = (part: Part): boolean => [plan, beside?.document].some((it) => it?.parts.includes(part));
  const lines: BriefWork['lines'] = Object.fromEntries(
    found.flatMap(([key, part]) => (isElsewhere(part) ? [] : [[key, markdown.source.lineOf(part.span)]])),
  );
  const guessed = found.flatMap(([key, part]) => ((part.isGuessed ?? part.parent?.isGuessed) ? key : []));
  if (task && !goal) guessed.unshift('task');
  if (failures[0] && !firsts.failed) {
    lines.failed = markdown.source.lineOf(failures[0]);
    guessed.push('failed');
  }
  // The list beside a note is often the only place that says when a step is done.
  const stepsLeft = stepsWith('pending', beside?.document).filter((step) => !nextParts.includes(step));
  return {
    issue: excerptsOf(readerOf('issue'), 'issue')[0] ?? null,
    task,
    ...short,
    none,
    doneWhen: allOf('done-when'),
    constraints: openOf('constraint'),
    lines,
    guessed,
    failed: [...failed, ...failures.map((span) => excerpt(markdown.slice(span)))],
    acceptance: nextParts.flatMap((part) => part.children.filter(isAcceptance)).map(({ text }) => excerpt(text)),
    decisions: allOf('decision'),
    openQuestions: openOf('open-question'),
    details: {
      ...listsBy(inFull),
      planned: [...openOf('planned'), ...stepsLeft.flatMap(inFull)],
      verified: [...verified, ...allOf('passed').filter((command) => !verified.some((it) => it.includes(command)))],
      notRun: allOf('not-run'),
      environment: allOf('environment'),
    },
  };
}

function stepListsNear({ project, path: file, folder }: Note): Note[] {
  return file === undefined ? [] : project.catalog.withRole(folder, 'step');
}

/** The list of steps that belongs to the note, as todolist.md does to HANDOFF.md. */
export function stepsBeside(note: Note): Note | undefined {
  return stepListsNear(note).find(({ format }) =>
    format.traits.signs?.some(({ beside }) => beside === note.format.name),
  );
}

/** Most formats have no list of failing checks, and many notes ignore theirs. */
function failuresInProse(note: Note, listed: string[]): Span[] {
  const { document, claims } = note;
  if (document.format.traits.kind) return [];
  const { markdown } = document;
  const runs = once(() => currentRuns(note));
  const hasPassed = (key: string): boolean => runs().some((run) => run.key === key && run.status === 0);
  const checks = commandsInCode(markdown).filter(({ isInBlock, span, key }) => {
    const line = markdown.slice(span);
    return !isInBlock && holdsCheck(line) && !listed.some((it) => it.includes(line)) && !hasPassed(key);
  });
  return reportedFailures(claims, checks.slice(0, MOST_CHECKS));
}

function isAcceptance({ shape, value, placeholder }: Part): boolean {
  return shape.role === 'acceptance' && Boolean(value) && !placeholder;
}

/** An item's text with its reason, acceptance and other fields. A section gives each of its fields by itself. */
function withFields(part: Part, phrases: Phrases): string[] {
  if (part.shape.kind !== 'object') return excerptsIn(part);
  const own = textPart(part);
  const fields = part.children
    .filter((it) => it !== own && it.text && !it.saysNone && !it.placeholder)
    .filter(({ shape }) => shape.from !== 'match' && shape.role !== 'status')
    .map(({ shape, text }) => phrases.labelled(excerpt(shape.nameIn(phrases.language)), excerpt(text)));
  if (part.parent?.shape.kind !== 'array') return [...(own ? excerptsIn(own) : []), ...fields];
  const aside = phrases.list(fields, Infinity);
  return [own || !aside ? phrases.aside(excerpt(ownText(part)), aside) : aside];
}

/** The nearest plan above a note, within the folders that the note's `files` name. */
function planAbove({ project, folder, path: file, format }: Note): Note | undefined {
  const base = file && !format.traits.kind && baseFolder(file, format);
  const folders = base ? foldersUpFrom(folder) : [];
  const plans = project.formats.names.filter((name) => project.formats.traitsOf(name).kind === 'plan');
  return folders
    .slice(0, folders.indexOf(base as string))
    .flatMap((above) => plans.flatMap((name) => project.catalog.inFolder(above, name)))[0];
}

/** The reading to ask for each role. What a user's own schema does not read is read as in a note with none. */
export function readersOf(document: Document): (role: Role) => Document {
  const { format, markdown, layout, parts } = document;
  const isEnough = isBuiltIn(format.schema) || format.traits.loose === true || format.traits.kind === 'memory';
  if (isEnough || format.withRole('step')) return () => document;

  const freeform = once(() => new Document(markdown, fallbackFormat()));
  // Of a section that repeats, the schema reads only the first, which need not be the latest.
  const unread = layout.sections.flatMap(({ use, shape }) => (use === 'duplicate' ? shape!.all() : []));
  return (role) => {
    const [first, ...others] = parts.filter(({ shape }) => shape.role === role && !unread.includes(shape));
    if (!first) return freeform().parts.some(({ shape }) => shape.role === role) ? freeform() : document;
    if (role !== 'next-action' || others.length === 0) return document;
    // A schema cannot say that "Next action" comes before the "Remaining work" above it.
    const start = freeform().withRole(role)[0]?.span.start ?? -1;
    return others.some(({ anchor, span }) => anchor.start <= start && start < span.end) ? freeform() : document;
  };
}
