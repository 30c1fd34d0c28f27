import { shorten } from '../../base/text.ts';
import type { Memory } from './brief-memory.ts';
import type { Brief } from './brief.ts';
import { type Phrase, Phrases } from '../phrases.ts';

/** Of what follows a line's label. */
const LINE_LENGTH = 200;
/** In characters. Together they keep a brief within what an agent's hook may print. */
const ROOM = { coreRules: 3000, lessons: 2000, openTasks: 1000 };

/** Any warning, three to five lines on the work, a line for each thing that has drifted, and then a skill's memory. */
export function briefText(brief: Brief): string {
  const phrases = new Phrases(brief.language);
  return [
    ...brief.warnings.map((warning) => phrases.line('warning', warning)),
    ...workLines(brief, phrases),
    ...brief.drift.map(({ message }) => phrases.line('drift', message)),
    ...(brief.memory ? memoryLines(brief.memory, phrases) : []),
  ].join('\n');
}

function workLines(brief: Brief, phrases: Phrases): string[] {
  const taskLine = (text: string): string =>
    phrases.line('task', phrases.say('aside', { text, aside: brief.workFile ?? brief.file }));
  if (brief.workFile === null) {
    const fallback = phrases.say(brief.memory ? 'noOpenTask' : 'unstated');
    return [taskLine(shorten(brief.memory?.openTasks[0]?.task ?? fallback, LINE_LENGTH))];
  }
  const line = (key: Phrase & keyof Brief, items: string[]): string => {
    const blank = phrases.say(brief.none.some((it) => it === key) ? 'none' : 'unstated');
    return phrases.line(key, phrases.list(items, LINE_LENGTH) || blank);
  };
  return [
    taskLine(shorten([brief.issue, brief.task].filter(Boolean).join(' '), LINE_LENGTH) || phrases.say('unstated')),
    ...(['inProgress', 'next'] as const).map((key) => line(key, brief[key])),
    ...(['blocked', 'ruledOut'] as const).flatMap((key) => (brief[key].length > 0 ? line(key, brief[key]) : [])),
  ];
}

/** An item to a line: rules and lessons are to be followed, so none is cut down to fit beside another. */
function memoryLines({ file, coreRules, lessons, openTasks }: Memory, phrases: Phrases): string[] {
  const block = (label: keyof typeof ROOM, items: string[]): string[] => {
    if (items.length === 0) return [phrases.line(label, phrases.say('none'))];
    let room = ROOM[label];
    const shown = items.filter((item, index) => (room -= item.length + '> - \n'.length) >= 0 || index === 0);
    if (shown.length < items.length) shown.push(phrases.say('rest', { count: items.length - shown.length, file }));
    return [phrases.line(label, '').trimEnd(), ...shown.map((item) => `- ${item}`)];
  };
  const tasks = openTasks.map(({ task, status, file: document }) => {
    const aside = [status && phrases.say(`status:${status}`), document].filter(Boolean).join(phrases.say('comma'));
    return aside ? phrases.say('aside', { text: task, aside }) : task;
  });
  return [
    ...block('coreRules', coreRules),
    ...block(
      'lessons',
      lessons.map(({ category, lesson }) => (category ? `[${category}] ${lesson}` : lesson)),
    ),
    ...block('openTasks', tasks),
  ];
}
