import { batchesOf } from '@/lib/domain/values/iterables'
import { isPlainObject, stringifyJson } from '@/lib/domain/values/json'

const ITEMS_PER_PIECE = 50
const INDENT = 2

/** A field as it reads inside its object, without the braces. */
function fieldText(name: string, value: unknown): string {
  return stringifyJson({ [name]: value }, INDENT).slice('{\n'.length, -'\n}'.length)
}

function isList(value: unknown): value is Iterable<unknown> {
  return typeof value === 'object' && value !== null && Symbol.iterator in value
}

function* fieldPieces(name: string, value: unknown): Generator<string> {
  if (!isList(value)) return yield fieldText(name, value)
  const [opening, closing] = [`  ${JSON.stringify(name)}: [\n`, '\n  ]']
  let isEmpty = true
  for (const items of batchesOf(value, ITEMS_PER_PIECE)) {
    yield (isEmpty ? opening : ',\n') + fieldText(name, items).slice(opening.length, -closing.length)
    isEmpty = false
  }
  yield isEmpty ? fieldText(name, []) : closing
}

/** Indented JSON, a few items of a field's list, which may be lazy, at a time, so that a large Job's is never in memory whole. */
export function* jsonPieces(value: unknown): Generator<string> {
  const fields = isPlainObject(value) ? Object.entries(value).filter(([, part]) => part !== undefined) : []
  if (fields.length === 0) return yield stringifyJson(value, INDENT)
  for (const [index, [name, part]] of fields.entries()) {
    yield index === 0 ? '{\n' : ',\n'
    yield* fieldPieces(name, part)
  }
  yield '\n}'
}
