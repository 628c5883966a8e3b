import { IMPORT_MASK, isWholeSecret } from '@/lib/domain/secrets'
import { fieldsOf, isPlainObject, objectsIn } from '@/lib/values/json'
import { decodeJson } from '@/lib/wire/logged-call'
import { type KeyMask, mapItems } from '../import/key-mask'
import { readValue } from './attributes'

/** These hold settings as JSON text. */
const SETTINGS = /(parameters|metadata|headers)$/

/** Of a list or an object, only the items that are keys are masked. */
function maskValue(name: string, typed: unknown, mask: KeyMask): unknown {
  const { arrayValue, kvlistValue } = fieldsOf(typed)
  if (arrayValue) {
    const items = objectsIn(fieldsOf(arrayValue).values)
    const values = mapItems(items, (item) => maskValue(name, item, mask))
    return values === items ? typed : { arrayValue: { values } }
  }
  if (kvlistValue) {
    const fields = objectsIn(fieldsOf(kvlistValue).values)
    const values = mapItems(fields, (field) => {
      const { key, value } = fieldsOf(field)
      // A tool's argument named `key` need not be a secret.
      const masked = maskValue(key === 'key' ? '' : String(key), value, mask)
      return masked === value ? field : { key, value: masked }
    })
    return values === fields ? typed : { kvlistValue: { values } }
  }
  const value = readValue(typed)
  // A prompt or a reply keeps its words: `maskTrace` finds the keys among them.
  if (typeof value !== 'string' || !isWholeSecret(name, value)) return typed
  mask.maskSettings({ [name]: value })
  return { stringValue: IMPORT_MASK }
}

function maskAttributes(list: unknown, mask: KeyMask): unknown {
  return objectsIn(list).map((attribute) => {
    const name = String(attribute.key)
    if (SETTINGS.test(name)) mask.maskSettings(decodeJson(readValue(attribute.value)))
    const value = maskValue(name, attribute.value, mask)
    return value === attribute.value ? attribute : { ...attribute, value }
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
