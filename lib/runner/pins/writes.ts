import type { CallExpression, Node } from '@babel/types'
import { locate } from './locate'
import { childrenOf, freeNames, keyOf } from './syntax'
import type { TopLevel } from './top-level'

const CHANGING_METHOD = /^(set|add|push|unshift|splice|delete|clear|fill|pop|shift|sort|reverse)$/

function changedByCall({ callee, arguments: [first] }: CallExpression): Node | undefined {
  if (callee.type !== 'MemberExpression' || callee.property.type !== 'Identifier') return undefined
  if (callee.property.name === 'assign') return first
  return CHANGING_METHOD.test(callee.property.name) ? callee.object : undefined
}

/** The `a` of `a.b[c]!`. */
function variableOf(node: Node | undefined): string | null {
  if (node?.type === 'MemberExpression') return variableOf(node.object)
  if (node?.type === 'TSNonNullExpression') return variableOf(node.expression)
  return node?.type === 'Identifier' ? node.name : null
}

/** The variable that this very node plainly changes, as `keys.set(…)` or `keys[id] = …` do. */
function nameWrittenBy(node: Node): string | null {
  if (node.type === 'AssignmentExpression') return variableOf(node.left)
  if (node.type === 'UpdateExpression') return variableOf(node.argument)
  return node.type === 'CallExpression' ? variableOf(changedByCall(node)) : null
}

const RUNS_FUNCTIONS = /^(CallExpression|NewExpression|VariableDeclarator)$/

/** A returned function, an object's method and a Harness do not run while the file loads. */
function runsLater(node: Node, parent: Node): boolean {
  if (node.type === 'ObjectProperty') return keyOf(node) === 'harness'
  return (
    node.type.endsWith('Method') ||
    (node.type.endsWith('FunctionExpression') && !RUNS_FUNCTIONS.test(parent.type))
  )
}

function partsRunAtOnce(node: Node): Node[] {
  return [node, ...childrenOf(node).flatMap((child) => (runsLater(child, node) ? [] : partsRunAtOnce(child)))]
}

function namesCalledBy(node: Node): string[] {
  const called = node.type === 'CallExpression' ? [node.callee, ...node.arguments] : []
  return called.flatMap((each) => (each.type === 'Identifier' ? each.name : []))
}

/** The top-level names that a value plainly changes while it is worked out, itself or in the functions that it calls. */
export function namesWrittenBy(value: Node, top: TopLevel): string[] {
  const run = new Set([value])
  const written: string[] = []
  for (const node of run) {
    const [parts, outer] = [partsRunAtOnce(node), freeNames(node)]
    const changed = new Set(parts.map(nameWrittenBy))
    written.push(...outer.filter((name) => changed.has(name)))
    const functions = parts
      .flatMap(namesCalledBy)
      .filter((name) => outer.includes(name) && !top.canChange(name))
    for (const next of functions.flatMap((name) => top.declarations.get(name) ?? [])) run.add(next)
  }
  return written
}

function holds(outer: Node, inner: Node): boolean {
  return outer.start! <= inner.start! && inner.end! <= outer.end!
}

/** The values that are worked out as the file loads. Of the eval itself only its Tasks, which keeps its Agents out. */
export function valuesAtLoad(top: TopLevel): Node[] {
  const partOf = (name: string): Node[] =>
    top.defaultExport ? locate(top.defaultExport, [name], top).nodes : []
  const agents = partOf('agents')
  const declared = [...top.declarations].flatMap(([name, nodes]) => (top.canChange(name) ? nodes : []))
  return [...new Set([...declared, ...partOf('tasks')])].filter(
    (node) => !agents.some((each) => holds(node, each)),
  )
}
