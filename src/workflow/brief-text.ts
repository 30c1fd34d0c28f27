import { shorten } from '../core/text.ts';
import type { Brief } from './brief.ts';
import { type Phrase, Phrases } from './phrases.ts';

/** Of what follows a line's label. */
const LINE_LENGTH = 200;

/** Any warning, three to five lines on the work, and then a line for each thing that has drifted. */
export function briefText(brief: Brief): string {
  const phrases = new Phrases(brief.language);
  const line = (label: Phrase, text: string): string => phrases.say('line', { label: phrases.say(label), text });
  const always = (label: Phrase, items: string[]): string =>
    line(label, phrases.list(items, LINE_LENGTH) || phrases.say('unstated'));
  const ifAny = (label: Phrase, items: string[]): string[] => (items.length > 0 ? [always(label, items)] : []);

  const task = shorten([brief.issue, brief.task].filter(Boolean).join(' '), LINE_LENGTH) || phrases.say('unstated');
  return [
    ...brief.warnings.map((warning) => line('warning', warning)),
    line('task', phrases.say('aside', { text: task, aside: brief.file })),
    always('inProgress', brief.inProgress),
    always('next', brief.next),
    ...ifAny('blocked', brief.blocked),
    ...ifAny('ruledOut', brief.ruledOut),
    ...brief.drift.map(({ message }) => line('drift', message)),
  ].join('\n');
}
