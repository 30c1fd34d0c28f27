import { shorten } from '../../base/text.ts';
import { type Phrase, Phrases } from '../phrases.ts';
import type { Memory } from './brief-memory.ts';
import type { Brief } from './brief.ts';
import { type BriefPart, fit, type Room } from './fit.ts';

/** Of what follows a line's label. */
const LINE_LENGTH = 200;
/** In characters, for the short brief. */
const ROOM = { coreRules: 3000, lessons: 2000, openTasks: 1000 };

/** Any warning, a line for each side of the work and each thing that has drifted, and then a skill's memory. */
export function briefText(brief: Brief): string {
  const phrases = new Phrases(brief.language);
  const line = (key: Phrase & keyof Brief, items: string[], length = LINE_LENGTH): string[] =>
    items.length > 0 ? [phrases.line(key, phrases.list(items, length))] : [];
  return [
    ...cautions(brief, phrases),
    taskLine(brief, phrases, LINE_LENGTH),
    ...line('notes', brief.notes, Infinity),
    ...line('failed', brief.failed, Infinity),
    ...(['inProgress', 'next'] as const).flatMap((key) => line(key, orBlank(brief, key, brief[key], phrases))),
    ...(['blocked', 'ruledOut'] as const).flatMap((key) => line(key, brief[key])),
    ...brief.drift.map(({ message }) => phrases.line('drift', message)),
    ...(brief.memory ? memoryLines(brief.memory, phrases) : []),
  ].join('\n');
}

/** An item to a line, each with its acceptance or reason. */
export function fullBriefText(brief: Brief, room: Room = { limit: Infinity, prefix: '' }): string {
  const phrases = new Phrases(brief.language);
  const { details, memory } = brief;
  const block = (key: Phrase, items: string[], rank?: BriefPart['rank']): BriefPart => ({
    label: phrases.say(key),
    items,
    rank,
  });
  const lines = (...args: Parameters<typeof block>): BriefPart => ({ ...block(...args), isLabelled: true });
  const drift = (areFailures: boolean): string[] =>
    brief.drift.flatMap((it) => ((it.kind === 'failed-run') === areFailures ? phrases.line('drift', it.message) : []));
  const blocks = [
    lines('warning', cautions(brief, phrases), 'lead'),
    lines('task', [taskLine(brief, phrases, Infinity)], 'lead'),
    block('notes', brief.notes, 'first'),
    block('failed', brief.failed, 'first'),
    lines('failed', drift(true), 'first'),
    block('doneWhen', brief.doneWhen),
    block('inProgress', orBlank(brief, 'inProgress', details.inProgress, phrases)),
    block('next', orBlank(brief, 'next', details.next, phrases)),
    block('blocked', details.blocked),
    block('openQuestions', brief.openQuestions),
    block('ruledOut', details.ruledOut),
    block('decisions', brief.decisions),
    ...(['planned', 'verified', 'notRun', 'environment'] as const).map((key) => block(key, details[key])),
    lines('drift', drift(false)),
    ...(memory ? memoryLists(memory, phrases).map(([key, items]) => block(key, items)) : []),
  ];
  return fit(blocks, room, phrases, [...new Set([brief.workFile ?? brief.file, memory?.file ?? []].flat())].join(', '));
}

function cautions({ warnings, kept, file }: Brief, phrases: Phrases): string[] {
  const source = kept ? [phrases.say('kept', { file, branch: kept.branch, id: kept.id })] : [];
  return [...source, ...warnings].map((warning) => phrases.line('warning', warning));
}

function taskLine(brief: Brief, phrases: Phrases, length: number): string {
  const { workFile, memory } = brief;
  const task = workFile === null ? memory?.openTasks[0]?.task : [brief.issue, brief.task].filter(Boolean).join(' ');
  const text = shorten(task ?? '', length) || phrases.say(workFile === null && memory ? 'noOpenTask' : 'unstated');
  return phrases.line('task', phrases.say('aside', { text, aside: workFile ?? brief.file }));
}

/** Of these two, it matters whether the note says that there is none. */
function orBlank(brief: Brief, key: 'inProgress' | 'next', items: string[], phrases: Phrases): string[] {
  if (items.length > 0 || brief.workFile === null) return items;
  return [phrases.say(brief.none.includes(key) ? 'none' : 'unstated')];
}

/** An item to a line: rules and lessons are to be followed, so none is cut down to fit beside another. */
function memoryLines(memory: Memory, phrases: Phrases): string[] {
  return memoryLists(memory, phrases).flatMap(([label, items]) => {
    if (items.length === 0) return [phrases.line(label, phrases.say('none'))];
    let room = ROOM[label];
    const shown = items.filter((item, index) => (room -= item.length + '> - \n'.length) >= 0 || index === 0);
    const count = items.length - shown.length;
    if (count > 0) shown.push(phrases.say('rest', { count, file: memory.file }));
    return [phrases.line(label, '').trimEnd(), ...shown.map((item) => `- ${item}`)];
  });
}

function memoryLists({ coreRules, lessons, openTasks }: Memory, phrases: Phrases): [keyof typeof ROOM, string[]][] {
  const tasks = openTasks.map(({ task, status, file }) => {
    const aside = [status && phrases.say(`status:${status}`), file].filter(Boolean).join(phrases.say('comma'));
    return aside ? phrases.say('aside', { text: task, aside }) : task;
  });
  return [
    ['coreRules', coreRules],
    ['lessons', lessons.map(({ category, lesson }) => (category ? `[${category}] ${lesson}` : lesson))],
    ['openTasks', tasks],
  ];
}
