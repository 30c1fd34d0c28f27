import { listed } from './text.ts';

/** Wrong usage, a bad config or schema, or a named file that is missing. The command exits with 2. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** A write that was refused, leaving its target as it was. The command exits with 1. */
export class Refusal extends Error {
  override name = 'Refusal';
}

type Kind<Failure> = new (...args: never[]) => Failure;

/** For work that may fail with no harm done. */
export function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Where the work throws an error of this kind, `instead` gives the result or throws another. */
export function catching<Result, Failure, Other>(
  kind: Kind<Failure>,
  work: () => Result,
  instead: (error: Failure) => Other,
): Result | Other {
  try {
    return work();
  } catch (error) {
    if (error instanceof kind) return instead(error);
    throw error;
  }
}

/** Where the work throws an error of this kind, throws what `instead` makes of it. */
export function rethrowing<Result, Failure>(
  kind: Kind<Failure>,
  work: () => Result,
  instead: (it: Failure) => unknown,
) {
  return catching(kind, work, (error) => {
    throw instead(error);
  });
}

/** The message of the error of this kind that the work throws, if it does. */
export function faultOf(kind: Kind<Error>, work: () => unknown): string | undefined {
  return catching(
    kind,
    () => void work(),
    ({ message }) => message,
  );
}

export function oneOf<const Choice extends string>(name: string, value: string, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw new UsageError(`${name} must be ${listed([...choices], 'or')}, not "${value}"`);
}
