import { isDeepStrictEqual } from 'node:util'
import { isPlainObject, stringifyJson } from '@/lib/values/json'
import type { ImportedArtifact } from '../import/execution-steps'
import { type KeyMask, mapItems } from '../import/key-mask'
import type { StoredDocument } from './containers'

/** A key found in these is then removed wherever it turns up. */
const SETTINGS =
  /^(env|environment|kwargs|sandbox|config|model_roles|(extra_)?headers|\w+_(args|args_passed|config|url))$/
/** These mix settings with a Task's data. */
const MIXED = /^(metadata|request|params|params_passed|options)$/

/** The document with its keys masked. Reading it teaches `mask` those keys. */
export function maskKeys<Value>(document: Value, mask: KeyMask): Value {
  const visit = (value: unknown, name = ''): unknown => {
    if (SETTINGS.test(name)) return mask.maskSettings(value) ?? value
    const visited = mapItems(value, visit)
    return isPlainObject(value) && MIXED.test(name) ? mask.maskData(visited) : visited
  }
  return mask.scrub(visit(document)) as Value
}

export function originalArtifact(
  path: string,
  { value, text }: StoredDocument,
  mask: KeyMask,
): ImportedArtifact {
  const masked = maskKeys(value, mask)
  const content =
    text !== undefined && isDeepStrictEqual(masked, value) ? text : `${stringifyJson(masked, 2)}\n`
  return { path, role: 'original', media_type: 'application/json', content }
}
