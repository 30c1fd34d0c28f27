// A rule that only looks for words is data: a list of checks for this engine.
import { distinct } from '../base/groups.ts';
import { oncePerObject } from '../base/memo.ts';
import { counted, coverOf, fillSlots, matchesOf, quote, type Span, spanOfMatch } from '../base/text.ts';
import { withinTime } from '../base/time-limit.ts';
import type { Role } from '../generated/annotations.ts';
import { isMadeOf, type WordList } from '../language/words.ts';
import type { Markdown } from '../markdown/markdown.ts';
import type { Config } from '../project/config.ts';
import type { Document } from '../read/document.ts';
import type { RuleContext, RuleDefinition } from './rule.ts';

/** A global pattern that never matches the empty string, a list of words, or anything else that finds its matches in a text. */
export type Finder = RegExp | { spansIn(text: string): Span[] };

export interface WordCheck {
  /** The items of a role, or the passages that a function picks. By default, the whole text. */
  in?: Role | ((document: Document) => Span[]);
  /** Each match is a finding. */
  forbid?: Finder;
  /** Each passage with no match is one. */
  require?: Finder;
  /** A passage with a match is passed over. */
  unless?: Finder;
  /** A quick test that every file with a finding passes. It saves preparing and running the rest. */
  onlyIf?: RegExp;
  /** Passes over what stands in code, comments or quotation marks. */
  isProseOnly?: boolean;
  /** Marks all of a passage, and not just the match. */
  isWhole?: boolean;
  /** Reports only the first match, and counts the other lines in `{more}`. */
  isOnce?: boolean;
  /** Offers to remove the match. */
  removes?: boolean;
  /** `{text}` is the match in quotes, `{code}` its first code point, and `{count}` its number of characters. */
  message: string;
  hint?: string;
}

/** Makes a rule's function. A place that one check has reported is left alone by the later ones. */
export function checkWords(...checks: WordCheck[]): (context: Pick<RuleContext, 'document' | 'report'>) => void {
  return ({ document, report }) => {
    const { markdown } = document;
    const reported: Span[] = [];
    for (const check of checks) {
      if (check.onlyIf?.test(markdown.text) === false) continue;
      const isReported = coverOf(reported);
      const spans = passagesOf(check, document).flatMap((passage) => findIn(passage, check, markdown));
      const others = check.isOnce ? new Set(spans.map((span) => markdown.source.lineOf(span))).size - 1 : 0;
      for (const span of distinct(spans, ({ start }) => check.isOnce ?? start)) {
        if (isReported(span.start)) continue;
        const text = markdown.slice(span);
        const message = fillSlots(check.message, {
          text: quote(text),
          code: `U+${text.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`,
          count: counted([...text].length, 'invisible character'),
          more: others > 0 ? `, as on ${counted(others, 'more line')}` : '',
        });
        report({ span, message, hint: check.hint, fix: check.removes ? { ...span, text: '' } : undefined });
        reported.push(span);
      }
    }
  };
}

/** The config's own rules. A user's pattern may match the empty string, or backtrack for ever. */
export const customRulesOf = oncePerObject(({ customRules }: Config) =>
  Object.entries(customRules).map(([id, { in: role, severity, message, hint, ...patterns }]): RuleDefinition => {
    const finders = Object.entries(patterns).map(([key, source]): [string, Finder] => {
      const spansIn = (text: string): Span[] => Array.from(text.matchAll(new RegExp(source, 'gm')), spanOfMatch);
      return [key, { spansIn: (text) => spansIn(text).filter(({ start, end }) => key !== 'forbid' || end > start) }];
    });
    const check = checkWords({ in: role, message, hint, ...Object.fromEntries(finders) });
    const shown = Object.entries(patterns).map(([key, source]) => `${key} /${source}/`);
    const why = `In ${role ?? 'the whole text'}: ${shown.join(', ')}. ${hint ?? ''}`.trim();
    return {
      meta: { id, severity: severity === 'error' ? 'error' : 'warning', summary: message, why },
      check: (context) => withinTime(`a pattern of ${id}`, () => check(context)),
    };
  }),
);

/** Finds a short text that has one of the `needed` words, and no words but those and the `filler`. */
export function madeOf(needed: WordList[], filler: WordList[]): Finder {
  const spansIn = (written: string): Span[] => {
    const text = written.length > 100 ? '' : written.normalize('NFKC').replaceAll('_', ' ');
    const isAll = needed.some((list) => list.isIn(text)) && isMadeOf(text, [...needed, ...filler]);
    return isAll ? [{ start: 0, end: written.length }] : [];
  };
  return { spansIn };
}

function passagesOf({ in: place }: WordCheck, document: Document): Span[] {
  if (typeof place === 'string') return document.items(place).map(({ span }) => span);
  return place?.(document) ?? [{ start: 0, end: document.markdown.text.length }];
}

function findIn(passage: Span, check: WordCheck, markdown: Markdown): Span[] {
  const text = markdown.slice(passage);
  const find = (finder: Finder): Span[] =>
    (finder instanceof RegExp ? matchesOf(finder, text).map(spanOfMatch) : finder.spansIn(text))
      .map(({ start, end }) => ({ start: passage.start + start, end: passage.start + end }))
      .filter((span) => !check.isProseOnly || !(markdown.isVerbatim(span.start) || isQuoted(markdown, span)));
  const found = check.forbid
    ? find(check.forbid)
    : find(check.require!).length > 0
      ? []
      : [check.in ? passage : markdown.source.line(1)];
  if (found.length === 0 || (check.unless && find(check.unless).length > 0)) return [];
  return check.isWhole ? [passage] : found;
}

/** Whether quotation marks stand directly around the span, which then is spoken of and not meant. */
function isQuoted({ text }: Markdown, { start, end }: Span): boolean {
  return /["'“‘「«]$/.test(text.charAt(start - 1)) && /^\W?["'”’」»]/.test(text.slice(end, end + 2));
}
