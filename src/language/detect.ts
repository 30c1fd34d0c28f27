const SAMPLE_LENGTH = 4000;

/** The language that a text's script suggests. Chinese and Japanese notes are full of Latin names, so a little is enough. */
export function languageOf(text: string): 'en' | 'zh' | 'ja' {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const count = (pattern: RegExp): number => sample.match(pattern)?.length ?? 0;
  const [han, kana] = [count(/[\u3400-\u9fff]/g), count(/[\u3041-\u30fa]/g)];
  if (han + kana <= count(/[a-z]+/gi) / 2) return 'en';
  return kana * 10 > han ? 'ja' : 'zh';
}
