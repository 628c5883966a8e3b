import nextVitals from 'eslint-config-next/core-web-vitals'
import nextTypeScript from 'eslint-config-next/typescript'
import { defineConfig, globalIgnores } from 'eslint/config'

const TESTS = ['**/*.test.{ts,tsx}', 'test/**', 'e2e/**']

const RULES = [
  'lib/values',
  'lib/stats',
  'lib/domain',
  'lib/viewing',
  'lib/diagnostics',
  'lib/hosted',
  'lib/results',
]
const BASE = [...RULES, 'lib/system']
const LIBRARY = [...BASE, 'lib/contracts', 'lib/formats', 'lib/runner', 'lib/client', 'lib/store']

/** Imports point one way: each folder, with what else of ours it may import. */
const MAY_IMPORT = {
  'lib/values': [],
  'lib/stats': [],
  'lib/domain': ['lib/values'],
  'lib/viewing': ['lib/values', 'lib/domain'],
  'lib/diagnostics': ['lib/values', 'lib/domain', 'lib/viewing'],
  'lib/hosted': ['lib/values', 'lib/domain'],
  'lib/results': ['lib/values', 'lib/stats', 'lib/domain', 'lib/viewing'],
  'lib/system': ['lib/values', 'lib/domain'],
  'lib/contracts': ['lib/domain'],
  'lib/wire': ['lib/values', 'lib/domain', 'lib/contracts'],
  'lib/formats': [...BASE, 'lib/wire'],
  'lib/runner': [...BASE, 'lib/contracts', 'lib/wire', 'lib/formats'],
  'lib/client': [...BASE, 'lib/formats'],
  db: ['lib/values', 'lib/domain', 'lib/results', 'lib/system'],
  'lib/store': [...BASE, 'lib/formats', 'db'],
  'lib/sdk': LIBRARY,
  'lib/queue': [...LIBRARY, 'db'],
  'lib/accounts': [...BASE, 'lib/store', 'db'],
  'lib/server': [...LIBRARY, 'lib/queue', 'lib/accounts', 'db'],
  'lib/cli': [...LIBRARY, 'lib/sdk', 'lib/queue', 'lib/accounts', 'lib/server', 'package.json'],
  'lib/api': [...BASE, 'lib/formats', 'lib/store'],
  'lib/page-api': [...BASE, 'lib/formats', 'lib/store', 'lib/api', 'lib/server/services.ts'],
  components: [...RULES, 'lib/page-api/answers.ts'],
  app: [
    ...BASE,
    'lib/store',
    'lib/api',
    'lib/page-api',
    'lib/accounts/headers.ts',
    'lib/server/services.ts',
    'components',
  ],
}

const importDirections = Object.entries(MAY_IMPORT).map(([folder, allowed]) => ({
  target: folder,
  from: '.',
  except: [folder, ...allowed, 'node_modules'],
  message: `${folder} may import only: ${[folder, ...allowed].join(', ')}.`,
}))

function restrictImports(files, patterns, ignores = []) {
  return {
    files,
    ignores: [...TESTS, ...ignores],
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
  }
}

export default defineConfig(
  globalIgnores([
    'dist',
    '.next',
    '.trialbook',
    'test-results',
    'playwright-report',
    'next-env.d.ts',
    'test/release/kept',
  ]),
  nextVitals,
  nextTypeScript,
  {
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      // It warns on behalf of the React Compiler, which we do not use.
      'react-hooks/incompatible-library': 'off',
    },
  },
  {
    files: ['**/*.{ts,tsx}'],
    ignores: TESTS,
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'import/no-restricted-paths': ['error', { basePath: import.meta.dirname, zones: importDirections }],
    },
  },
  {
    ignores: ['components/ui/link.tsx'],
    rules: {
      'no-restricted-imports': [
        'error',
        { name: 'next/link', message: 'Use components/ui/link.' },
        {
          name: 'next/navigation',
          importNames: ['useRouter'],
          message: 'Use components/ui/link, which keeps the project.',
        },
      ],
    },
  },
  restrictImports(
    ['lib/**', 'db/**'],
    [{ regex: '^(next|react|react-dom)(/|$)', message: 'Only the pages and lib/server know Next.js.' }],
    ['lib/server/**'],
  ),
)
