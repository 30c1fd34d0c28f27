import { once, oncePerObject } from '../base/memo.ts';
import type { Span } from '../base/text.ts';
import { commitsIn, pushesIn, stashesIn } from './git.ts';
import { type PathClaim, pathsIn } from './paths.ts';
import { Prose } from './prose.ts';
import { stanceIn } from './stance.ts';
import { openStepTest } from './steps.ts';
import { symbolsIn } from './symbols.ts';
import { uncommittedIn } from './uncommitted.ts';

/** What a note asserts, as typed values. Each kind is read when a rule first asks for it, from the text alone. */
export class Claims extends Prose {
  readonly paths = once(() => pathsIn(this.document));
  readonly symbols = once(() => symbolsIn(this.markdown, this.paths()));
  readonly commits = once(() => commitsIn(this));
  readonly stashes = once(() => stashesIn(this));
  readonly pushes = once(() => pushesIn(this));
  readonly uncommitted = once(() => uncommittedIn(this));
  readonly #isInOpenStep = once(() => openStepTest(this));

  /** What the words around a path, symbol or command say of its being there. */
  readonly stanceOf = oncePerObject((span: Span) => stanceIn(this.at(span)));

  isInOpenStep(span: Span): boolean {
    return this.#isInOpenStep()(span);
  }

  pathsWithin({ start, end }: Span): PathClaim[] {
    return this.paths().filter(({ span }) => span.start >= start && span.end <= end);
  }
}
