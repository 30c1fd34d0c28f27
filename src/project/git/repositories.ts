import path from 'node:path';
import { oncePerKey } from '../../base/memo.ts';
import { layoutAt, realPath } from './layout.ts';
import { Repository } from './repository.ts';

/** The repositories of one run. Every fact is fetched once, so a long-lived process makes a new one to look again. */
export class Repositories {
  /** The nearest repository at or above a folder, which need not exist. Starts no process. */
  of(folder: string): Repository | undefined {
    return this.#nearest(this.realFolder(folder));
  }

  /** With links resolved. */
  readonly realFolder = oncePerKey(realPath);

  readonly #nearest = oncePerKey((folder): Repository | undefined => {
    const layout = layoutAt(folder);
    if (layout) return new Repository(layout, this.realFolder);
    const parent = path.dirname(folder);
    return parent === folder ? undefined : this.#nearest(parent);
  });
}
