import { definePreset } from './define-preset.ts';

export default definePreset({ schemas: ['exec-plan'] });
