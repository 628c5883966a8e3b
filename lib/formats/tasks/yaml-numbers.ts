import { type Document, isSeq, visit } from 'yaml'

/** As a postcode or a telephone number starts, and no number that a program wrote. */
const STARTS_LIKE_A_CODE = /^(0\d|\+\d+$)/
/** As Python writes a very small or large number. */
const SCIENTIFIC = /^-?\d\.\d+e[-+]\d+$/

/**
 * YAML reads `007` as 7 and `3.10` as 3.1. A Task's own field stays as it was typed, and a column's type can still
 * make a number of it, as in a table. Deeper down nothing could, so there `19.90` is a number and only codes are text.
 */
export function keepNumbersAsTyped(document: Document): void {
  visit(document, {
    Scalar(_key, node, ancestors) {
      const { value, source = '', tag } = node
      const isNumber = typeof value === 'number' || typeof value === 'bigint'
      if (!isNumber || tag || String(value) === source || SCIENTIFIC.test(source)) return
      // Above a Task's own field stand its pair, the Task and the list of Tasks.
      const isOwnField = ancestors.findIndex(isSeq) === ancestors.length - 3
      if (isOwnField || STARTS_LIKE_A_CODE.test(source)) node.value = source
    },
  })
}
