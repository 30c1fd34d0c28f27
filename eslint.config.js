import js from '@eslint/js';
import { importX, createNodeResolver } from 'eslint-plugin-import-x';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

// Each room imports only from those after it.
const ROOMS = [
  'src/cli',
  'src/hosts',
  'src/workflow',
  'presets',
  'rules',
  'src/engine',
  'src/evidence',
  'src/project',
  'src/claims',
  'src/template',
  'src/write',
  'src/read',
  'src/schema',
  'src/markdown',
  'src/secrets',
  'src/language',
  'src/shell',
  'src/base',
  'src/generated',
];
const zones = ROOMS.slice(1).map((target, index) => ({
  target,
  from: [...ROOMS.slice(0, index + 1), 'src/index.ts', 'src/testing.ts'],
  message: 'Imports run one way: see docs/architecture.md.',
}));
const DISK = { regex: '^node:(?:fs|child_process)', message: 'Ask src/project, which reads the disk and git.' };

export default defineConfig(
  globalIgnores(['**/dist', 'coverage', 'src/generated/*.js']),
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { 'import-x': importX },
    settings: { 'import-x/extensions': ['.ts'], 'import-x/resolver-next': [createNodeResolver()] },
    rules: {
      '@typescript-eslint/consistent-type-imports': 'error',
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones }],
    },
  },
  {
    files: ROOMS.slice(ROOMS.indexOf('presets')).map((room) => `${room}/**`),
    ignores: ['src/project/**'],
    rules: { 'no-restricted-imports': ['error', { patterns: [DISK] }] },
  },
);
