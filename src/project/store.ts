// The one way that anything is kept under the git directory. The hooks read here on every event, so it imports little.
import fs from 'node:fs';
import path from 'node:path';
import { attempt } from '../base/errors.ts';
import { type Fields, parseFields } from '../base/fields.ts';
import { asRefusal, listFolder, readText, statOf, uniqueName } from './files.ts';
import { withLock } from './lock.ts';

export const STORE_FOLDER = 'handoff-lint';
const VERSION = 1;
const ABANDONED_MS = 3_600_000;

/**
 * A folder of JSON records. Each is renamed into place whole, so neither a kill nor another writer can damage it.
 * A record may hold a note's text only as `Source.text` has it, with secrets masked.
 */
export class Store<Value extends object> {
  /** The paths that were passed over so far, since they are damaged or a later release wrote them. */
  readonly damaged = new Set<string>();

  /** `isWhole` judges what was read. Without `isDurable`, a write is quicker, and a power cut may lose it. */
  constructor(
    private readonly folder: string,
    private readonly isWhole: (data: Fields, name: string) => boolean,
    private readonly isDurable = true,
  ) {}

  names(): string[] {
    if (statOf(this.folder)?.isFile()) this.damaged.add(this.folder);
    return listFolder(this.folder).flatMap(({ name }) => (name.endsWith('.json') ? name.slice(0, -5) : []));
  }

  read(name: string): Value | undefined {
    const { version, ...data } = parseFields(readText(this.#pathOf(name)));
    if (version === VERSION && this.isWhole(data, name)) return data as Value;
    // Another process may just have pruned it.
    if (this.stat(name)) this.damaged.add(this.#pathOf(name));
    return undefined;
  }

  stat(name: string): fs.Stats | undefined {
    return statOf(this.#pathOf(name));
  }

  /** Throws a Refusal. */
  write(name: string, value: Value): void {
    const temporary = path.join(this.folder, `${uniqueName()}.tmp`);
    try {
      fs.mkdirSync(this.folder, { recursive: true });
      const json = JSON.stringify({ version: VERSION, ...value });
      fs.writeFileSync(temporary, json, { flag: 'wx', flush: this.isDurable });
      fs.renameSync(temporary, this.#pathOf(name));
    } catch (error) {
      remove(temporary);
      throw asRefusal(this.#pathOf(name), error);
    }
  }

  /** Reads and writes a record while no other process does. */
  update(name: string, change: (old: Value | undefined) => Value): Promise<void> {
    return withLock(this.#pathOf(name), () => this.write(name, change(this.read(name))));
  }

  /** Removes the records, and what killed writers have left. */
  prune(names: string[]): void {
    for (const name of names) remove(this.#pathOf(name));
    for (const { name } of listFolder(this.folder).filter((it) => it.name.endsWith('.tmp'))) {
      const file = path.join(this.folder, name);
      if (Date.now() - (statOf(file)?.mtimeMs ?? 0) > ABANDONED_MS) remove(file);
    }
  }

  #pathOf(name: string): string {
    return path.join(this.folder, `${name}.json`);
  }
}

function remove(file: string): void {
  // Another process may have got there first, or else the next write will try again.
  attempt(() => fs.unlinkSync(file));
}
