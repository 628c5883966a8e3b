import { isPlainObject } from '@/lib/values/json'
import type { KeyMask } from '../import/key-mask'

const SETTINGS = ['agent', 'runtime', 'env', 'headers', 'kwargs']
const VARIABLE_NAME = /^[A-Z][A-Z\d]*(_[A-Z\d]+)+$/

function namesVariables(value: unknown): boolean {
  return [value].flat().every((item) => typeof item === 'string' && VARIABLE_NAME.test(item))
}

function maskEntries(settings: Record<string, unknown>, mask: KeyMask): unknown {
  const values = Object.entries(settings).filter(([, value]) => !namesVariables(value))
  const masked = mask.maskSettings(Object.fromEntries(values))
  return isPlainObject(masked) ? { ...settings, ...masked } : settings
}

/**
 * Masks the settings only. A Task's `secret` is the answer to a puzzle, and an Agent's `secrets` are
 * the names of variables: masking either would blank it out of every episode and error.
 */
export function maskConfig(value: unknown, mask: KeyMask): unknown {
  if (Array.isArray(value)) return value.map((item) => maskConfig(item, mask))
  if (!isPlainObject(value)) return value
  const entries = Object.entries(value).map(([name, item]) => [
    name,
    SETTINGS.includes(name) && isPlainObject(item) ? maskEntries(item, mask) : maskConfig(item, mask),
  ])
  return Object.fromEntries(entries)
}
