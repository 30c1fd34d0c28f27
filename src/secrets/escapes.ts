/** Backslash escapes, entities and full-width letters. `\|` stays, because a bare bar ends a table cell. */
const escape = /\\[!-/:-@[-`{}~]|&(?:amp|quot|lt|gt|#\d{2,3});|[０-９＠-Ｚａ-ｚ]/g;
const entities: Record<string, string> = { '&amp;': '&', '&quot;': '"', '&lt;': '<', '&gt;': '>' };

export interface Unescaped {
  text: string;
  /** The offset in the source of an offset in `text`. Offsets must be asked for in rising order. */
  toSource: (offset: number) => number;
}

/** The text as it reads, and the way back to the text as it is written. */
export function unescape(source: string): Unescaped {
  const shifts: { after: number; by: number }[] = [];
  let removed = 0;
  const text = source.replace(escape, (written: string, index: number) => {
    shifts.push({ after: index - removed, by: (removed += written.length - 1) });
    if (written.length === 1) return written.normalize('NFKC');
    if (written.startsWith('\\')) return written.charAt(1);
    return entities[written] ?? String.fromCharCode(parseInt(written.slice(2)));
  });
  let passed = 0;
  const toSource = (offset: number): number => {
    while ((shifts[passed]?.after ?? Infinity) < offset) passed++;
    return offset + (shifts[passed - 1]?.by ?? 0);
  };
  return { text, toSource };
}
