import { definePreset } from './define-preset.ts';

export default definePreset({ schemas: ['planning-plan', 'planning-findings', 'planning-progress'] });
