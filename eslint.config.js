import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

// Imports run one way: each layer may import only those before it.
const layers = [
  { files: ['src/core/**'] },
  { files: ['rules/**'], path: '/rules/' },
  { files: ['presets/*.ts', 'src/preset/**'], path: '/presets?/' },
  { files: ['src/lint.ts'], path: '/lint\\.ts$' },
  { files: ['src/workflow/**'], path: '/workflow/' },
  { files: ['src/cli/**', 'src/hosts/**'], path: '/(cli|hosts)/' },
];
const oneWayImports = layers.slice(0, -1).map(({ files }, index) => ({
  files,
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: layers.slice(index + 1).map(({ path }) => ({
          regex: `^\\..*${path}`,
          message: 'Imports run one way: front ends → workflow → lint → presets → rules → core.',
        })),
      },
    ],
  },
}));

export default defineConfig(
  globalIgnores(['dist', 'coverage', 'src/generated/*.js']),
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/consistent-type-imports': 'error' },
  },
  oneWayImports,
);
