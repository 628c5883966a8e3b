import { isPlainObject, stringifyJson } from '@/lib/domain/json'

const ITEMS_PER_PIECE = 50
const INDENT = 2

/** A field as it reads inside its object, without the braces. */
function fieldText(name: string, value: unknown): string {
  return stringifyJson({ [name]: value }, INDENT).slice('{\n'.length, -'\n}'.length)
}

function* fieldPieces(name: string, value: unknown): Generator<string> {
  if (!Array.isArray(value) || value.length === 0) return yield fieldText(name, value)
  const [opening, closing] = [`  ${JSON.stringify(name)}: [\n`, '\n  ]']
  for (let start = 0; start < value.length; start += ITEMS_PER_PIECE) {
    const text = fieldText(name, value.slice(start, start + ITEMS_PER_PIECE))
    yield (start === 0 ? opening : ',\n') + text.slice(opening.length, -closing.length)
  }
  yield closing
}

/** Indented JSON, a few items of a field's list at a time, so that a large Job's is never in memory whole. */
export function* jsonPieces(value: unknown): Generator<string> {
  const fields = isPlainObject(value) ? Object.entries(value).filter(([, part]) => part !== undefined) : []
  if (fields.length === 0) return yield stringifyJson(value, INDENT)
  for (const [index, [name, part]] of fields.entries()) {
    yield index === 0 ? '{\n' : ',\n'
    yield* fieldPieces(name, part)
  }
  yield '\n}'
}
