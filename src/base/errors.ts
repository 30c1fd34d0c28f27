/** Wrong usage, a bad config or schema, or a named file that is missing. The command exits with 2. */
export class UsageError extends Error {
  override name = 'UsageError';
}

/** A write that was refused, leaving its target as it was. The command exits with 1. */
export class Refusal extends Error {
  override name = 'Refusal';
}
