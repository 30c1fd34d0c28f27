// The build writes schemas.js from schemas/*.schema.json.
import type { AnnotatedSchema } from './annotations.ts';

/** The built-in formats, by name. */
export const schemas: Record<string, AnnotatedSchema>;
