/** A secret's place in a text, as UTF-16 offsets. `kind` is a fixed phrase and never holds any of the text. */
export interface Secret {
  kind: string;
  start: number;
  end: number;
}

const githubToken = /(?:gh[pousr]|github\\?_pat)\\?_(?!(.)\1{5})(?:\\?\w){36,255}/g;

/** Finds the secrets in a text: sorted, not overlapping, each covering the whole value and not its label. */
export function findSecrets(text: string): Secret[] {
  return [...text.matchAll(githubToken)].map(({ index, 0: token }) => ({
    kind: 'GitHub token',
    start: index,
    end: index + token.length,
  }));
}
