// The build writes schemas.js from schemas/*.schema.json.
import type { AnnotatedSchema, DocumentTraits, Role } from './annotations.ts';

/** The `x-document` of each built-in format, by name. */
export const traits: Record<string, DocumentTraits>;

/** Each parses its format's schema, so that a run pays only for those that it uses. */
export const schemaReaders: Record<string, () => AnnotatedSchema>;

export const roles: Role[];
