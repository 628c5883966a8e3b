import { type Document, isPair, isSeq, visit } from 'yaml'
import { columnKey } from './row'

/** As a postcode or a telephone number starts, and no number that a program wrote. */
const STARTS_LIKE_A_CODE = /^(0\d|\+\d+$)/
/** As Python writes a very small or large number. */
const SCIENTIFIC = /^-?\d\.\d+e[-+]\d+$/
/** As Python writes a whole number among fractions. */
const WHOLE_FLOAT = /^-?\d+\.0$/
/** No Agent is shown these, and Verifiers compute with what they hold. */
const FOR_VERIFIERS = ['expected', 'metadata']

/**
 * YAML reads `007` as 7 and `3.10` as 3.1. Such a value stays as it was typed, and a column's type can still make a
 * number of it, as in a table.
 */
export function keepNumbersAsTyped(document: Document): void {
  visit(document, {
    Scalar(_key, node, ancestors) {
      const { value, source = '', tag } = node
      const isNumber = typeof value === 'number' || typeof value === 'bigint'
      if (!isNumber || tag || String(value) === source || SCIENTIFIC.test(source)) return
      // Above a Task's own field stand its pair, the Task and the list of Tasks.
      const field = ancestors[ancestors.findIndex(isSeq) + 2]
      const isForVerifiers = isPair(field) && FOR_VERIFIERS.includes(columnKey(String(field.key)))
      const isMeantAsNumber = field !== ancestors.at(-1) && (isForVerifiers || WHOLE_FLOAT.test(source))
      if (!isMeantAsNumber || STARTS_LIKE_A_CODE.test(source)) node.value = source
    },
  })
}
