import type { Node } from '@babel/types'
import { freeNames } from './syntax'
import type { TopLevel } from './top-level'

/** A property's name, or a place in a list of the given length. */
export type PathStep = string | { index: number; of: number }

/** Looks through what changes no value: casts, `defineEval(…)`, and constants that no statement touches. */
function unwrap(node: Node, top: TopLevel): Node {
  if (node.type === 'TSAsExpression' || node.type === 'TSSatisfiesExpression')
    return unwrap(node.expression, top)
  if (node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.arguments[0]) {
    const imported = top.imports.get(node.callee.name)
    const definesEval = imported?.specifier === 'trialbook' && imported.exported === 'defineEval'
    return definesEval ? unwrap(node.arguments[0], top) : node
  }
  if (node.type !== 'Identifier') return node
  if (top.namesReachedFrom(top.effects).has(node.name)) return node
  const [declaration] = top.declarations.get(node.name) ?? []
  const isPlain = declaration?.type === 'VariableDeclarator' && declaration.id.type === 'Identifier'
  const value = isPlain ? declaration.init : null
  return value && !freeNames(value).includes(node.name) ? unwrap(value, top) : node
}

function stepInto(node: Node, step: PathStep): Node | null {
  if (typeof step !== 'string') {
    if (node.type !== 'ArrayExpression' || node.elements.length !== step.of) return null
    return node.elements.some((each) => each?.type === 'SpreadElement')
      ? null
      : (node.elements[step.index] ?? null)
  }
  if (node.type !== 'ObjectExpression') return null
  // The last property of a name wins, unless a spread or a computed key after it might.
  for (const property of node.properties.toReversed()) {
    if (property.type === 'SpreadElement' || property.computed) return null
    const { key } = property
    const name = key.type === 'Identifier' ? key.name : key.type === 'StringLiteral' ? key.value : null
    if (name === step) return property.type === 'ObjectProperty' ? property.value : property
  }
  return null
}

export interface Located {
  node: Node
  /** False when the source does not spell the path out, and the node holds more than was asked for. */
  exact: boolean
}

/** The smallest piece of source that is certain to define the value at a path within `root`. */
export function locate(root: Node, path: readonly PathStep[], top: TopLevel): Located {
  let node = root
  for (const step of path) {
    const next = stepInto(unwrap(node, top), step)
    if (!next) return { node, exact: false }
    node = next
  }
  return { node, exact: true }
}
