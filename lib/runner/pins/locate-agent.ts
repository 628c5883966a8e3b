import type { Node } from '@babel/types'
import type { Agent } from '@/lib/contracts/agent'
import { type AgentPart, matrixOriginOf } from '../load/matrix'
import { locate, type PathStep, unwrap } from './locate'
import type { TopLevel } from './top-level'

/** The argument, if the node is a call of `matrix`. */
function matrixIn(node: Node, top: TopLevel): Node | undefined {
  const call = unwrap(node, top)
  if (call.type !== 'CallExpression' || call.callee.type !== 'Identifier') return undefined
  const imported = top.imports.get(call.callee.name)
  return imported?.specifier === 'trialbook' && imported.exported === 'matrix' ? call.arguments[0] : undefined
}

type Source = { node: Node; isMatrix: boolean }

/** What `agents` is made of, if that is a matrix, or a list of Agents with matrices spread into it. */
function sourcesOfAgents(root: Node, top: TopLevel): Source[] | null {
  const {
    nodes: [value],
    exact,
  } = locate(root, ['agents'], top)
  if (!exact || !value) return null
  const whole = matrixIn(value, top)
  if (whole) return [{ node: whole, isMatrix: true }]
  const list = unwrap(value, top)
  const sources = (list.type === 'ArrayExpression' ? list.elements : []).map((element) => {
    const isMatrix = element?.type === 'SpreadElement'
    return { node: isMatrix ? matrixIn(element.argument, top) : element, isMatrix }
  })
  const isKnown = sources.every((source): source is Source => !!source.node)
  return isKnown && sources.some(({ isMatrix }) => isMatrix) ? sources : null
}

/**
 * Where an Agent's prompt, Harness or model is, in an eval with a matrix: a piece of source, and the path within it.
 * Without this, an edit of one prompt would change the pin of all code in `agents`.
 */
export function locateInMatrix(
  root: Node,
  top: TopLevel,
  agents: readonly Agent[],
  { index, part }: { index: number; part: AgentPart },
): { from: Node; path: PathStep[] } | null {
  let end = 0
  for (const { node, isMatrix } of sourcesOfAgents(root, top) ?? []) {
    const matrix = isMatrix ? matrixOriginOf(agents[end])?.matrix : undefined
    end += matrix ? Object.keys(matrix.prompts).length * matrix.models.length : 1
    if (index < end) return { from: node, path: matrix ? matrixOriginOf(agents[index])!.paths[part] : [part] }
  }
  return null
}
