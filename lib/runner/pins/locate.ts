import type { Node } from '@babel/types'
import { freeNames, keyOf } from './syntax'
import type { TopLevel } from './top-level'

/** A property's name, or a place in a list of the given length. */
export type PathStep = string | { index: number; of: number }

/** Looks through what changes no value: casts, `defineEval(…)`, and constants that no statement touches. */
export function unwrap(node: Node, top: TopLevel): Node {
  if (node.type === 'TSAsExpression' || node.type === 'TSSatisfiesExpression')
    return unwrap(node.expression, top)
  if (node.type === 'CallExpression' && node.callee.type === 'Identifier' && node.arguments[0]) {
    const imported = top.imports.get(node.callee.name)
    const definesEval = imported?.specifier === 'trialbook' && imported.exported === 'defineEval'
    return definesEval ? unwrap(node.arguments[0], top) : node
  }
  if (node.type !== 'Identifier') return node
  if (top.namesTouchedBy(top.effects).has(node.name)) return node
  const [declaration, another] = top.declarations.get(node.name) ?? []
  const isPlain = declaration?.type === 'VariableDeclarator' && declaration.id.type === 'Identifier'
  const value = isPlain && !another ? declaration.init : null
  return value && !freeNames(value).includes(node.name) ? unwrap(value, top) : node
}

interface Located {
  nodes: Node[]
  /** False when the source does not spell the path out, and the nodes hold more than was asked for. */
  exact: boolean
}

function findElement(node: Node, { index, of }: Exclude<PathStep, string>): Located {
  const elements = node.type === 'ArrayExpression' ? node.elements : []
  const isSpeltOut = elements.length === of && !elements.some((each) => each?.type === 'SpreadElement')
  const element = isSpeltOut ? elements[index] : null
  return element ? { nodes: [element], exact: true } : { nodes: [node], exact: false }
}

/** The last property of a name wins, unless a spread or a computed key after it might. */
function findProperty(node: Node, name: string, top: TopLevel): Located {
  if (node.type !== 'ObjectExpression') return { nodes: [node], exact: false }
  const nodes: Node[] = []
  for (const property of node.properties.toReversed()) {
    if (property.type === 'SpreadElement') {
      const found = findProperty(unwrap(property.argument, top), name, top)
      if (found.exact) return { nodes: [...nodes, ...found.nodes], exact: nodes.length === 0 }
      nodes.push(...found.nodes)
    } else if (property.computed) nodes.push(property)
    else if (keyOf(property) === name) {
      const value = property.type === 'ObjectProperty' ? property.value : property
      return { nodes: [...nodes, value], exact: nodes.length === 0 }
    }
  }
  return { nodes, exact: false }
}

/** The least source that is certain to define the value at a path within `root`. */
export function locate(root: Node, [step, ...rest]: readonly PathStep[], top: TopLevel): Located {
  if (step === undefined) return { nodes: [root], exact: true }
  const node = unwrap(root, top)
  const found = typeof step === 'string' ? findProperty(node, step, top) : findElement(node, step)
  const [next] = found.nodes
  return found.exact && next ? locate(next, rest, top) : found
}
