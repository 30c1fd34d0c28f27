import { firstFew, shorten } from '../../base/text.ts';
import { type Phrase, Phrases } from '../phrases.ts';
import type { Memory } from './brief-memory.ts';
import type { Brief } from './brief.ts';

/** Of what follows a line's label. */
const LINE_LENGTH = 200;
/** In characters, for the short brief. */
const ROOM = { coreRules: 3000, lessons: 2000, openTasks: 1000 };

/** Any warning, a line for each side of the work and each thing that has drifted, and then a skill's memory. */
export function briefText(brief: Brief): string {
  const phrases = new Phrases(brief.language);
  const drift = brief.drift.map(({ message }) => phrases.line('drift', message));
  const work = [...cautions(brief, phrases), ...workLines(brief, phrases)];
  return [...work, ...drift, ...memoryLines(brief.memory, phrases)].join('\n');
}

export function workLines(brief: Brief, phrases: Phrases): string[] {
  const line = (key: Phrase & keyof Brief, items: string[], length = LINE_LENGTH): string[] =>
    items.length > 0 ? [labelled(brief, key, phrases.list(items, length), phrases)] : [];
  return [
    taskLine(brief, phrases),
    ...(['notes', 'constraints', 'failed'] as const).flatMap((key) => line(key, brief[key], Infinity)),
    ...(['inProgress', 'next'] as const).flatMap((key) => line(key, orBlank(brief, key, brief[key], phrases))),
    ...(['blocked', 'ruledOut'] as const).flatMap((key) => line(key, brief[key])),
  ];
}

function labelled({ guessed }: Brief, key: Phrase, text: string, phrases: Phrases): string {
  const label = guessed.some((it) => it === key) ? phrases.say('guess', { label: phrases.say(key) }) : phrases.say(key);
  return phrases.labelled(label, text);
}

export function cautions({ warnings, kept, file }: Brief, phrases: Phrases): string[] {
  const source = kept ? [phrases.say('kept', { file, branch: kept.branch, id: kept.id })] : [];
  return [...source, ...warnings].map((warning) => phrases.line('warning', warning));
}

function taskLine(brief: Brief, phrases: Phrases): string {
  const { workFile, memory } = brief;
  const task = workFile === null ? memory?.openTasks[0]?.task : [brief.issue, brief.task].filter(Boolean).join(' ');
  const text = shorten(task ?? '', LINE_LENGTH) || phrases.say(workFile === null && memory ? 'noOpenTask' : 'unstated');
  return labelled(brief, 'task', phrases.aside(text, workFile ?? brief.file), phrases);
}

/** Of these two, it matters whether the note says that there is none. */
function orBlank(brief: Brief, key: 'inProgress' | 'next', items: string[], phrases: Phrases): string[] {
  if (items.length > 0 || brief.workFile === null) return items;
  return [phrases.say(brief.none.includes(key) ? 'none' : 'unstated')];
}

/** An item to a line: rules and lessons are to be followed, so none is cut down to fit beside another. */
export function memoryLines(memory: Memory | null, phrases: Phrases): string[] {
  if (!memory) return [];
  return memoryLists(memory, phrases).flatMap(([label, items]) => {
    if (items.length === 0) return [phrases.line(label, phrases.say('none'))];
    let room = ROOM[label];
    const fitting = items.filter((item, index) => (room -= item.length + '> - \n'.length) >= 0 || index === 0);
    const shown = firstFew(items, fitting.length, (count) => phrases.say('rest', { count, file: memory.file }));
    return phrases.bullets(phrases.say(label), shown);
  });
}

function memoryLists({ coreRules, lessons, openTasks }: Memory, phrases: Phrases): [keyof typeof ROOM, string[]][] {
  const tasks = openTasks.map(({ task, status, file }) => {
    const aside = [status && phrases.say(`status:${status}`), file].filter(Boolean).join(phrases.say('comma'));
    return phrases.aside(task, aside);
  });
  return [
    ['coreRules', coreRules],
    ['lessons', lessons.map(({ category, lesson }) => (category ? `[${category}] ${lesson}` : lesson))],
    ['openTasks', tasks],
  ];
}
