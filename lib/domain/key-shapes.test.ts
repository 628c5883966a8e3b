import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { findKeysByShape } from './key-shapes'

/** Made-up characters, the same in every run. */
function drawn(seed: number, length: number, kind: 'base64url' | 'hex' | 'alphanumeric'): string {
  const bytes = createHash('shake256', { outputLength: 200 }).update(String(seed)).digest()
  const text = bytes.toString(kind === 'hex' ? 'hex' : 'base64url')
  return (kind === 'alphanumeric' ? text.replace(/[-_]/g, '') : text).slice(0, length)
}

test.each([
  ['sk-ant-api03-', 95, 'base64url'],
  ['sk-ant-oat01-', 95, 'base64url'],
  ['sk-proj-', 156, 'base64url'],
  ['sk-', 22, 'base64url'],
  ['sk-', 48, 'alphanumeric'],
  ['sk-', 32, 'hex'],
  ['sk-or-v1-', 64, 'hex'],
  ['sk_live_', 99, 'alphanumeric'],
  ['AIzaSy', 33, 'base64url'],
  ['AKIA', 16, 'hex'],
  ['ghp_', 36, 'alphanumeric'],
  ['github_pat_', 82, 'alphanumeric'],
  ['glpat-', 20, 'base64url'],
  ['gsk_', 52, 'alphanumeric'],
  ['xai-', 80, 'alphanumeric'],
  ['hf_', 34, 'alphanumeric'],
  ['npm_', 36, 'alphanumeric'],
  ['xoxb-1234567890-1234567890-', 24, 'alphanumeric'],
  ['tbk_', 48, 'hex'],
] as const)('%s and %i characters are a key, wherever a word starts', (prefix, length, kind) => {
  const places = ['', 'is ', '="', '\\n', '\n-', '%20', '\u001b[1m', '\\u001b[1;31m', '\\u0022']
  for (let seed = 0; seed < 200; seed += 1) {
    const body = drawn(seed, length, kind)
    const key = prefix + (prefix === 'AKIA' ? body.toUpperCase() : body)
    expect(findKeysByShape(`${places[seed % places.length]}${key}.`)).toEqual([key])
  }
})

test.each([
  'sk-learn-extra-tools',
  'sk-admin-dashboard-layout-v2-sidebar',
  'sk-Learn-Extra-Tools-2024',
  'sk-toggleable__label-arrow sk-container-id-1',
  'sk-ant-api03-your-key-goes-right-here',
  `sk-${'X'.repeat(48)}`,
  'sk-abcdefghijklmnopqrstuvwxyz',
  `task-${drawn(1, 32, 'hex')} my-sk-${drawn(1, 32, 'hex')}`,
  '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',
  'xai-grok-4-fast-reasoning',
  'npm_config_registry',
  'AKIAIOSFODNN7EXAMPLE',
  'ASIAPACIFICOPERATORS',
  'MKAKIAGLVDEWRTYHSNQPLC',
])('%s is no key', (text) => {
  expect(findKeysByShape(text)).toEqual([])
})
