import type { LintMessage } from './lint.ts';

export type Fix = NonNullable<LintMessage['fix']>;

/** The fixes that do not overlap. Last first, so that one edit does not move the next. */
export function fixesOf(messages: LintMessage[]): Fix[] {
  const kept: Fix[] = [];
  for (const fix of messages.flatMap((message) => message.fix ?? []).sort((a, b) => b.range[0] - a.range[0])) {
    if (fix.range[1] <= (kept.at(-1)?.range[0] ?? Infinity)) kept.push(fix);
  }
  return kept;
}

/** `fixes` come last first. */
export function withFixes(text: string, fixes: Fix[]): string {
  return fixes.reduce((before, { range, text }) => before.slice(0, range[0]) + text + before.slice(range[1]), text);
}
