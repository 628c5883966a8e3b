import { IMPORT_MASK, isWholeSecret } from '@/lib/domain/secrets'
import { fieldsOf, isPlainObject, objectsIn } from '@/lib/values/json'
import { decodeJson } from '@/lib/wire/logged-call'
import { type KeyMask, mapItems } from '../import/key-mask'
import { readValue } from './attributes'

/** These hold settings as JSON text. */
const SETTINGS = /(parameters|metadata|headers)$/

function maskAttributes(list: unknown, mask: KeyMask): unknown {
  return mapItems(objectsIn(list), (attribute) => {
    const name = String(fieldsOf(attribute).key)
    const value = readValue(fieldsOf(attribute).value)
    // A prompt or a reply keeps its words: `maskTrace` finds the keys among them.
    const isText = typeof value === 'string' && !isWholeSecret(name, value)
    if (!isText && mask.maskSettings({ [name]: value }) !== null)
      return { key: name, value: { stringValue: IMPORT_MASK } }
    if (SETTINGS.test(name)) mask.maskSettings(decodeJson(value))
    return attribute
  })
}

function maskAll(value: unknown, mask: KeyMask): unknown {
  if (!Array.isArray(value) && !isPlainObject(value)) return value
  return mapItems(value, (item, name) =>
    name === 'attributes' ? maskAttributes(item, mask) : maskAll(item, mask),
  )
}

/** Without the attributes that are keys, such as a request's `authorization`, and without those keys elsewhere. */
export function maskRequest(request: unknown, mask: KeyMask): unknown {
  return mask.maskTrace(maskAll(request, mask))
}
