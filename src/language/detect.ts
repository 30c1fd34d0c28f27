import { oncePerKey } from '../base/memo.ts';
import { languages } from '../generated/languages.js';
import { LANGUAGES, wordsIn } from './languages.ts';
import { WordList } from './words.ts';

const SAMPLE_LENGTH = 4000;

const runsOf = oncePerKey((ranges) => new RegExp(`[${ranges.replace(/\w{4}/g, '\\u$&')}]+`, 'g'));
const commonWords = oncePerKey((language) => new WordList(() => wordsIn(language, 'freeform.commonWords')));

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

/** The language of prose that stands under names in `named`: that one, unless the prose is plainly in another. */
export function languageOfProse(text: string, named: string): string {
  const own = languages[named]?.script;
  // A language that borrows letters can be written without its own.
  if (!text || own?.borrowed) return named;
  const found = languageOf(text);
  if (languages[found]!.script) return found;
  // Latin letters may spell any language.
  return own && text.search(runsOf(own.letters.join(''))) < 0 ? found : named;
}

function highest(codes: string[], scoreOf: (language: string) => number): string[] {
  const scores = codes.map(scoreOf);
  return codes.filter((_, at) => scores[at] === Math.max(...scores));
}
