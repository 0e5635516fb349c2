import { readdirSync } from 'node:fs';
import { builtinModules } from 'node:module';
import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import reactHooks from 'eslint-plugin-react-hooks';
import regexp from 'eslint-plugin-regexp';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { privateFolders } from './scripts/lint/private-folders.js';

const TESTS = ['**/*.test.ts', 'services/testing/**', 'e2e/**'];
const NODE = `^(node:.*|${builtinModules.join('|')})$`;
const folders = (...names) => `^(\\.\\./)+(${names.join('|')})/`;
const TOOLING = folders('e2e', 'bench', 'scripts');

/** What each folder may not import. `typesOnly` lets `import type` through. */
const LAYERS = {
  services: [
    { regex: '^electron($|/)', message: 'The host also runs in plain Node.' },
    { regex: folders('electron', 'renderer'), message: 'The host knows nothing of the window.' },
    { regex: folders('client'), typesOnly: true, message: 'The client runs in the page.' },
  ],
  electron: [{ regex: folders('renderer', 'client'), message: 'The main process builds on services/.' }],
  renderer: [
    { regex: `${NODE}|^electron$`, message: 'The window is sandboxed.' },
    { regex: folders('services', 'electron', 'client'), typesOnly: true, message: 'Go through IPC.' },
  ],
  client: [
    { regex: `${NODE}|^electron$`, message: 'The client runs in the page.' },
    // The client has a folder named services too, so the host's is known by its groups.
    {
      regex: folders(`services/(${readdirSync('services').join('|')})`, 'electron', 'renderer'),
      message: 'The client stands alone.',
    },
  ],
};

/** The groups of `services/`, lowest row first. A group imports only from the rows before its own. */
const ROWS = [['base'], ['core'], ['apps', 'data', 'remote'], ['servers'], ['host'], ['cli'], ['testing']];

/** Servers stand alone, except that Neural Link delivers patches through the browser's tabs. */
const SERVER_USES = { 'neural-link': ['browser'] };

const DEV_SERVERS = 'services/servers/neural-link/patching/dev-servers';

/** Each subfolder of these is private. Only the listed files may import its entry file. */
const PRIVATE_FOLDERS = {
  'client/adapters': { 'client/start.ts': 'adapter.ts', 'client/page/inspection/origins.ts': 'origin.ts' },
  'client/patching/dev-servers': { 'client/patching/dev-servers/index.ts': 'index.ts' },
  'services/base/runtime-hooks': { 'services/base/runtime-hooks/index.ts': 'index.ts' },
  'services/apps/sources/formats': { 'services/apps/sources/formats/index.ts': 'index.ts' },
  [DEV_SERVERS]: {
    [`${DEV_SERVERS}/index.ts`]: 'index.ts',
    [`${DEV_SERVERS}/worker-api.ts`]: 'worker-api.ts',
  },
};

const foldersIn = (path) =>
  readdirSync(path, { withFileTypes: true }).flatMap((entry) => (entry.isDirectory() ? entry.name : []));

const groupZones = ROWS.flatMap((row, index) =>
  row.map((group) => {
    const allowed = [...ROWS.slice(0, index).flat(), group];
    return {
      target: `services/${group}`,
      from: 'services',
      except: allowed,
      message: `${group}/ may import only from ${allowed.join(', ')}.`,
    };
  }),
);

const serverZones = foldersIn('services/servers').map((server) => ({
  target: `services/servers/${server}`,
  from: 'services/servers',
  except: [server, ...(SERVER_USES[server] ?? [])],
  message: 'Move what two servers share into a lower group.',
}));

const strays = foldersIn('services').filter((group) => !ROWS.flat().includes(group));
if (strays.length > 0)
  throw new Error(`Move services/${strays[0]} into a group, or give it a place in ROWS.`);

const layerRules = Object.entries(LAYERS).map(([folder, bans]) => ({
  files: [`${folder}/**`],
  ignores: TESTS,
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [...bans, { regex: TOOLING, message: 'Tooling does not ship.' }].map(
          ({ typesOnly = false, ...ban }) => ({ ...ban, allowTypeImports: typesOnly }),
        ),
      },
    ],
  },
}));

export default defineConfig(
  globalIgnores([
    'dist',
    'client/dist',
    'release',
    '.cache',
    '**/.svelte-kit',
    'services/core/generated',
    'test-results',
    'playwright-report',
  ]),
  js.configs.recommended,
  typescript.configs.strictTypeChecked,
  {
    languageOptions: {
      globals: { ...globals.node, ...globals.browser },
      parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname },
    },
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts', '.tsx'] },
      'import-x/resolver-next': [createNodeResolver()],
    },
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  { files: ['renderer/**'], extends: [reactHooks.configs.flat.recommended] },
  layerRules,
  {
    ignores: TESTS,
    plugins: { sightline: { rules: { 'private-folders': privateFolders } } },
    rules: { 'sightline/private-folders': ['error', PRIVATE_FOLDERS] },
  },
  {
    files: ['services/**'],
    ignores: TESTS,
    rules: { 'import-x/no-restricted-paths': ['error', { zones: [...groupZones, ...serverZones] }] },
  },
  {
    // Text from a page or an agent can make such a pattern hold the host's only thread for seconds.
    ignores: TESTS,
    plugins: { regexp },
    rules: {
      'regexp/no-super-linear-backtracking': ['error', { report: 'potential' }],
      'regexp/no-super-linear-move': ['error', { ignorePartial: false }],
    },
  },
  {
    files: [...TESTS, 'resources/**', '**/*.{js,jsx,mjs,cjs}'],
    extends: [typescript.configs.disableTypeChecked],
  },
  {
    // Nuxt imports its own functions and the app's wherever they are used.
    files: ['e2e/apps/stacks/nuxt/**'],
    rules: { 'no-undef': 'off' },
  },
  {
    files: ['**/*.svelte.js'],
    languageOptions: { globals: { $state: 'readonly', $derived: 'readonly' } },
  },
  { files: TESTS, rules: { '@typescript-eslint/no-explicit-any': 'off' } },
);
