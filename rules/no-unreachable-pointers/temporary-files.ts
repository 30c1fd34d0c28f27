import data from '../../schemas/data/damage.json' with { type: 'json' };
import { once } from '../../src/base/memo.ts';
import { escapeRegExp, matchesOf, type Span } from '../../src/base/text.ts';
import type { Prose } from '../../src/claims/prose.ts';
import { words } from '../../src/language/languages.ts';

const MOST_PATHS = 200;
/** What stands before a path that a command writes. */
const WRITES = /(?:>|\btee(?: -a)?|\s(?:-o|--out[\w-]*)[ =]|\b(?:cp|mv) \S+)\s*["']?$/;

const paths = once(() => {
  const folders = data.temporaryFolders.map(escapeRegExp).join('|');
  return new RegExp(
    `(?:(?<![\\w./~}-])|(?=AppData))(?:${folders})[\\w./\\\\-]{0,200}\\.([a-z]{1,5})(?![\\w/*{<-]|\\.\\w)`,
    'g',
  );
});

/** The temporary files that the note counts on. Each is given once. */
export function temporaryFiles(prose: Prose): Span[] {
  const { markdown, document } = prose;
  const { text } = markdown;
  if (!/tmp|Temp|TMP|TEMP|\/var\/folders/.test(text)) return [];
  const matches = matchesOf(paths(), text).slice(0, MOST_PATHS);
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
