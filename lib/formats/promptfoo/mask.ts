import { isPlainObject } from '@/lib/values/json'
import { type KeyMask, mapItems } from '../import/key-mask'

/** Where promptfoo keeps a provider's settings, the variables of its run and the headers of a reply. */
const SETTINGS = /^(providers?|targets|env|headers)$/
/** Outside those, these mix settings with a test's data. A key is masked there, and not looked for elsewhere. */
const MIXED = /^(metadata|tags|config|options)$/
/** A test's data and a model's words, in which a field named `key` need not be a secret. */
const DATA = /^(vars|output|value)$/
/** promptfoo's own mask. */
const REDACTED = '[REDACTED]'

type Part = 'settings' | 'mixed' | 'other'

function maskPart(value: unknown, mask: KeyMask, outer: Part): unknown {
  return mapItems(value, (item, name = '') => {
    const part = SETTINGS.test(name) ? 'settings' : outer === 'other' && MIXED.test(name) ? 'mixed' : outer
    if (typeof item !== 'string') return DATA.test(name) ? item : maskPart(item, mask, part)
    if (part === 'other' || item === REDACTED) return item
    const masked = part === 'mixed' ? mask.maskData({ [name]: item }) : mask.maskSettings({ [name]: item })
    return isPlainObject(masked) ? masked[name] : item
  })
}

/** Older releases write a provider's key into their output. */
export function maskRun(run: unknown, mask: KeyMask): unknown {
  return mask.scrub(maskPart(run, mask, 'other'))
}
