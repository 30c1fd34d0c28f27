import type { Root } from 'mdast';
import type * as RemarkFrontmatter from 'remark-frontmatter';
import type * as RemarkGfm from 'remark-gfm';
import type * as RemarkParse from 'remark-parse';
import type * as Satteri from 'satteri';
import { unified } from 'unified';
import { loadDependency } from '../base/dependency.ts';
import { attempt, rethrowing } from '../base/errors.ts';
import { withinSeconds } from '../base/time-limit.ts';
import { TYPED_BULLET } from './entries.ts';
import { FenceTracker } from './fences.ts';
import { MAX_BLOCKS, MAX_NESTING, MAX_PIECES, nestedTooDeeply, tooMany, Unreadable } from './limits.ts';

type Parse = (text: string) => Root;

const FALLBACK_SECONDS = 3;
/** micromark takes kilobytes for each, and within its time could fill 512 MB. */
const FALLBACK_MARKS = 100_000;
const TOO_MANY_MARKERS = new RegExp(`\\n[ \\t]*(?:>[ \\t]*|(?:[-*+]|\\d{1,9}[.)])[ \\t]+){${MAX_NESTING + 1}}`);
const BLOCK_MARKS = /^(?:[ \t]*(?:>|(?:[-*+]|\d{1,9}[.)]|#{1,6}|=+|\[[^\]]{1,99}\]:)(?=[ \t]|$))){0,64}/;
const INLINE_MARK = /[*_~`]+|[<[\\@]|:\/\/|www\.| {2}$/gi;
const THEMATIC_BREAK = /^[-* \t]+$/;

let parse: Parse | undefined;

export function parseTree(text: string): Root {
  refuseDeepLines(text);
  if (text.length > MAX_BLOCKS) refuseLargeTree(text);
  parse ??= nativeParser() ?? fallbackParser();
  return rethrowing(RangeError, () => parse!(text), nestedTooDeeply);
}

/** Parsers slow down or overflow their stack on deep nesting, so the plain cases never reach them. */
function refuseDeepLines(text: string): void {
  if (!TOO_MANY_MARKERS.test(`\n${text}`)) return;
  const fences = new FenceTracker();
  const isDeep = (line: string): boolean =>
    !fences.isCode(line) && TOO_MANY_MARKERS.test(`\n${line}`) && !THEMATIC_BREAK.test(line);
  if (text.split('\n').some(isDeep)) throw nestedTooDeeply();
}

/** Estimates from the lines what a parser would build, since by then the memory would be spent. */
function refuseLargeTree(text: string): void {
  const fences = new FenceTracker();
  let blocks = 0;
  let marks = 0;
  let isAfterBlank = true;
  for (const line of text.split('\n')) {
    const isBlank = line.trim() === '';
    if (!fences.isCode(line) && !isBlank) {
      const markers = BLOCK_MARKS.exec(line)![0].match(/>|\S+/g)?.length ?? line.trimStart().search(TYPED_BULLET) + 1;
      blocks += Math.max(markers, line.split('|').length - 2, Number(isAfterBlank || line.includes('|')));
      marks += 1 + (line.match(INLINE_MARK)?.length ?? 0);
    }
    isAfterBlank = isBlank;
  }
  if (blocks > MAX_BLOCKS) throw tooMany(MAX_BLOCKS, 'paragraphs, headings, items and table cells');
  if (blocks + marks > MAX_PIECES) throw tooMany(MAX_PIECES, 'blocks, lines and inline marks such as * and [');
}

function nativeParser(): Parse | undefined {
  if (process.env.HANDOFF_LINT_PARSER === 'remark') return undefined;
  // There may be no prebuilt binary for this platform.
  const native = attempt(() => loadDependency<typeof Satteri>('satteri').markdownToMdast);
  return native && ((text) => native(text, { features: { gfm: true, frontmatter: true, math: false } }));
}

function fallbackParser(): Parse {
  const processor = unified()
    .use(loadDependency<typeof RemarkParse>('remark-parse').default)
    .use(loadDependency<typeof RemarkGfm>('remark-gfm').default)
    .use(loadDependency<typeof RemarkFrontmatter>('remark-frontmatter').default, ['yaml', 'toml']);
  return (text) => {
    const advice = 'Shorten it, above all its longest list, table or paragraph.';
    const past = (limit: string) => new Unreadable(`The file is past the fallback parser's limit of ${limit}`, advice);
    if (text.length - text.replace(/[\n!-/:-@[-`{-~]+/g, '').length > FALLBACK_MARKS)
      throw past(`${FALLBACK_MARKS} punctuation marks and lines`);
    // micromark is quadratic on several shapes.
    const tooSlow = () => past(`${FALLBACK_SECONDS} seconds`);
    return withinSeconds(FALLBACK_SECONDS, () => processor.parse(text), tooSlow);
  };
}
