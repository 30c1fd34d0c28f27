import { definePreset } from '../src/preset/define-preset.ts';

export default definePreset(['continue']);
