import { oncePerKey } from '../base/memo.ts';
import { languages } from '../generated/languages.js';
import { LANGUAGES, wordsIn } from './languages.ts';
import { WordList } from './word-list.ts';

const SAMPLE_LENGTH = 4000;

const runsOf = oncePerKey((ranges) => new RegExp(`[${ranges.replace(/\w{4}/g, '\\u$&')}]+`, 'g'));
const commonWords = oncePerKey((language) => new WordList(wordsIn(language, 'freeform.commonWords')));

/** The language that a text's script suggests, and among those of one script, its commonest words. */
export function languageOf(text: string): string {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const count = (ranges: string[] = []): number => sample.match(runsOf(ranges.join('')))?.join('').length ?? 0;
  // Notes in other scripts are full of Latin names, so a little of those scripts is enough.
  const latin = (sample.match(/[a-z]+/gi)?.length ?? 0) / 2 + 0.1;
  const best = highest(LANGUAGES, (language) => {
    const { script } = languages[language]!;
    if (!script) return latin;
    const [own, borrowed] = [count(script.letters), count(script.borrowed)];
    return own * 10 > borrowed ? own + borrowed : 0;
  });
  return (best.length > 1 ? highest(best, (language) => commonWords(language).allIn(sample).length) : best)[0]!;
}

function highest(codes: string[], scoreOf: (language: string) => number): string[] {
  const scores = codes.map(scoreOf);
  return codes.filter((_, at) => scores[at] === Math.max(...scores));
}
