// The build writes validators.js with ajv, so that no run compiles a built-in schema.
import type { ValidateFunction } from 'ajv';

type Create = (stringFormats: Record<string, (value: string) => boolean>) => ValidateFunction;

export const formatValidators: Record<string, Create>;
export const configValidator: Create;
export const annotationsValidator: Create;
