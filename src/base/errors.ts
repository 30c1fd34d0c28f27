/** Wrong usage, a bad config or schema, or a named file that is missing. The command exits with 2. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** A write that was refused, leaving its target as it was. The command exits with 1. */
export class Refusal extends Error {
  override name = 'Refusal';
}

/** Does a write that the caller can go on without, and gives the reason if it was refused. */
export function refusalOf(write: () => unknown): string | undefined {
  try {
    return void write();
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}
