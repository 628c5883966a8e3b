import type { Node, ObjectMember } from '@babel/types'

/** Types change nothing at run time, so nothing is reached through them. */
const TYPE_KEYS = new Set([
  'typeAnnotation',
  'returnType',
  'typeParameters',
  'superTypeParameters',
  'implements',
])

function isNode(value: unknown): value is Node {
  return typeof value === 'object' && value !== null && 'type' in value
}

/** Leaves out names that are not variables, such as the `b` of `a.b` and of `{ b: 1 }`. */
export function childrenOf(node: Node): Node[] {
  const isComputed = 'computed' in node && node.computed
  return Object.entries(node).flatMap(([key, value]: [string, unknown]) => {
    if (TYPE_KEYS.has(key) || (!isComputed && (key === 'key' || key === 'property'))) return []
    return [value].flat().filter(isNode)
  })
}

/** The variables that a declaration or a pattern brings into being. */
export function declaredNames(node: Node | null | undefined): string[] {
  switch (node?.type) {
    case 'Identifier':
      return [node.name]
    case 'VariableDeclaration':
      return node.declarations.flatMap(declaredNames)
    case 'VariableDeclarator':
    case 'FunctionDeclaration':
    case 'ClassDeclaration':
    case 'TSEnumDeclaration':
    case 'TSModuleDeclaration':
      return declaredNames(node.id)
    case 'ObjectPattern':
      return node.properties.flatMap((part) => declaredNames(part.type === 'RestElement' ? part : part.value))
    case 'ArrayPattern':
      return node.elements.flatMap(declaredNames)
    case 'AssignmentPattern':
      return declaredNames(node.left)
    case 'RestElement':
      return declaredNames(node.argument)
    default:
      return []
  }
}

function namesBoundBy(node: Node): string[] {
  if (node.type === 'BlockStatement') return node.body.flatMap(declaredNames)
  if (node.type === 'CatchClause') return declaredNames(node.param)
  const head = node.type === 'ForStatement' ? node.init : node.type === 'ForOfStatement' ? node.left : null
  if (head?.type === 'VariableDeclaration') return declaredNames(head)
  return 'params' in node ? node.params.flatMap(declaredNames) : []
}

export function keyOf({ key }: ObjectMember): string | null {
  return key.type === 'Identifier' ? key.name : key.type === 'StringLiteral' ? key.value : null
}

/** The variables that a piece of code takes from outside itself. A scope that it misses only adds names. */
export function freeNames(node: Node, { leaveOut }: { leaveOut?: string } = {}): string[] {
  if ((node.type === 'ObjectProperty' || node.type === 'ObjectMethod') && keyOf(node) === leaveOut) return []
  if (node.type === 'Identifier' || node.type === 'JSXIdentifier') return [node.name]
  const bound = namesBoundBy(node)
  return [...new Set(childrenOf(node).flatMap((child) => freeNames(child, { leaveOut })))].filter(
    (name) => !bound.includes(name),
  )
}

/** In quotes, or in backticks with nothing put in. */
function textOf(node: Node | null | undefined): string | null {
  if (node?.type === 'StringLiteral') return node.value
  const isPlain = node?.type === 'TemplateLiteral' && node.expressions.length === 0
  return isPlain ? (node.quasis[0]?.value.cooked ?? null) : null
}

function specifierOf(node: Node): Node | null | undefined {
  switch (node.type) {
    case 'ImportDeclaration':
      return node.importKind === 'type' ? null : node.source
    case 'ExportNamedDeclaration':
    case 'ExportAllDeclaration':
      return node.exportKind === 'type' ? null : node.source
    case 'CallExpression': {
      const { callee } = node
      const loads = callee.type === 'Import' || (callee.type === 'Identifier' && callee.name === 'require')
      return loads ? node.arguments[0] : null
    }
    default:
      return null
  }
}

/** `new URL('./words.txt', import.meta.url)` is how a module names a data file beside it. */
function dataFileOf(node: Node): string | null {
  if (node.type !== 'NewExpression') return null
  const [path, base] = node.arguments
  const isBesideModule = base?.type === 'MemberExpression' && base.object.type === 'MetaProperty'
  const text = isBesideModule ? textOf(path) : null
  return text === null || text.startsWith('.') ? text : `./${text}`
}

/** The modules and data files that a piece of code names. */
export function specifiersIn(node: Node): string[] {
  const own = textOf(specifierOf(node)) ?? dataFileOf(node)
  return [...(own === null ? [] : [own]), ...childrenOf(node).flatMap(specifiersIn)]
}

/** The modules that a piece of code loads, each with the literal that names it. */
export function importsIn(node: Node): { specifier: string; literal: Node }[] {
  const literal = specifierOf(node)
  const specifier = textOf(literal)
  return [...(literal && specifier ? [{ specifier, literal }] : []), ...childrenOf(node).flatMap(importsIn)]
}
