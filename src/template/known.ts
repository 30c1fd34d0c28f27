// What the built-in schemas know about a template's names.
import type { Role } from '../generated/annotations.ts';
import { traits } from '../generated/schemas.js';
import { once } from '../base/memo.ts';
import { builtInFormat, builtInNames } from '../schema/format.ts';
import type { Shape } from '../schema/shape.ts';

/** These tie a file to other files or to upkeep, so one like name is not enough to give them. */
const OF_ONE_FORMAT: Role[] = ['core-rule', 'lesson', 'task-entry', 'step', 'status'];
/** These mean the same in any item. */
const OF_ANY_ITEM: Role[] = ['acceptance', 'reason'];

/** The names in a lenient format, such as "Context" or "Error", are too common to mean the same elsewhere. */
const roots = once(() => builtInNames.filter((name) => !traits[name]!.lenient).map((name) => builtInFormat(name).root));

/** Looks up the names of one template. */
export class KnownNames {
  /** The built-in format whose required sections the template all has. */
  readonly kin: Shape | undefined;
  readonly #holders: Shape[];

  constructor(headings: string[]) {
    this.kin = roots().find((root) => {
      const required = root.properties.filter((it) => it.from === 'section' && it.isRequired);
      const found = new Set(headings.map((heading) => root.findSection(heading)?.shape));
      return required.length > 0 && required.every((it) => found.has(it));
    });
    this.#holders = roots().flatMap((root) => [root, ...root.properties.filter((it) => it.kind === 'object')]);
  }

  /** A section or a field that is no part of an item. `within` is what is known of the section around it. */
  find(name: string, within: Shape | undefined): Shape | undefined {
    const own = within?.findField(name) ?? (within === this.kin ? within?.findSection(name) : undefined);
    if (own) return own.shape;
    const matches = this.#holders
      .flatMap((holder) => [holder.findSection(name) ?? [], holder.findField(name) ?? []].flat())
      .filter(({ shape }) => !OF_ONE_FORMAT.includes(shape.role!))
      .sort((a, b) => Number(a.weak) - Number(b.weak));
    return matches[0]?.shape;
  }

  findInItem(name: string, list: Shape | undefined): Shape | undefined {
    const own = list?.items?.findField(name)?.shape;
    if (own) return own;
    return this.#holders
      .flatMap((holder) => holder.properties.flatMap((it) => it.items?.findField(name)?.shape ?? []))
      .find((shape) => OF_ANY_ITEM.includes(shape.role!));
  }
}

/** A section such as "Current task" has its role on its text. */
export function roleOf(known: Shape | undefined): Role | undefined {
  return known?.role ?? known?.text?.role;
}
