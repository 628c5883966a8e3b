import type { Node } from '@babel/types'
import { childrenOf } from './syntax'

/** A function that makes the eval, laid open as if its body stood at the top of the file. */
interface Builder {
  parameters: Node[]
  arguments: Node[]
  statements: Node[]
  result: Node
}

function mayReturn(node: Node): boolean {
  return node.type === 'ReturnStatement' || (!('params' in node) && childrenOf(node).some(mayReturn))
}

/** Null unless `node` calls a function of this file that returns only at its end. */
export function findBuilder(node: Node, declarations: ReadonlyMap<string, Node[]>): Builder | null {
  if (node.type === 'AwaitExpression') return findBuilder(node.argument, declarations)
  if (node.type !== 'CallExpression' || node.callee.type !== 'Identifier') return null
  const [declaration] = declarations.get(node.callee.name) ?? []
  const callee = declaration?.type === 'VariableDeclarator' ? declaration.init : declaration
  if (callee?.type !== 'FunctionDeclaration' && callee?.type !== 'ArrowFunctionExpression') return null

  const call = { parameters: callee.params, arguments: node.arguments }
  if (callee.body.type !== 'BlockStatement') return { ...call, statements: [], result: callee.body }
  const statements = callee.body.body.slice(0, -1)
  const last = callee.body.body.at(-1)
  if (last?.type !== 'ReturnStatement' || !last.argument || statements.some(mayReturn)) return null
  return { ...call, statements, result: last.argument }
}
