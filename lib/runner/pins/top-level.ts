import type { ExportNamedDeclaration, ImportDeclaration, Node, Program } from '@babel/types'
import { childrenOf, declaredNames, freeNames } from './syntax'

interface ImportedName {
  specifier: string
  exported: string
}

const INERT = /^(TSInterfaceDeclaration|TSTypeAliasDeclaration|TSDeclareFunction|EmptyStatement|Export.*)$/

function exportedName(specifier: ImportDeclaration['specifiers'][number]): string {
  if (specifier.type !== 'ImportSpecifier')
    return specifier.type === 'ImportDefaultSpecifier' ? 'default' : '*'
  return specifier.imported.type === 'Identifier' ? specifier.imported.name : specifier.imported.value
}

function defaultIn({ specifiers }: ExportNamedDeclaration): Node | null {
  const found = specifiers.find(
    ({ exported }) => exported.type === 'Identifier' && exported.name === 'default',
  )
  return found?.type === 'ExportSpecifier' ? found.local : null
}

const FIXED_VALUE = /^((String|Numeric|Boolean|Template)Literal|(Arrow)?FunctionExpression)$/

function fixedIn(node: Node): Node[] {
  if (node.type === 'FunctionDeclaration') return [node]
  if (node.type !== 'VariableDeclaration' || node.kind !== 'const') return []
  return node.declarations.filter(({ init }) => init && FIXED_VALUE.test(init.type))
}

/** A function that builds the eval. Its body is treated as if it stood at the top of the file. */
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
function findBuilder(node: Node, declarations: ReadonlyMap<string, Node[]>): Builder | null {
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

/** What an eval file declares, imports and does outside any function. */
export class TopLevel {
  readonly declarations = new Map<string, Node[]>()
  readonly imports = new Map<string, ImportedName>()
  /** Imports made only for what they do, which could be anything. */
  readonly bareImports: Node[] = []
  /** Statements that declare nothing, and so are there to change something. */
  readonly effects: Node[] = []
  defaultExport: Node | null = null
  private readonly fixed = new Set<Node>()

  constructor(program: Program) {
    for (const statement of program.body) this.add(statement)
    const builder = this.defaultExport && findBuilder(this.defaultExport, this.declarations)
    if (!builder) return
    for (const each of builder.parameters) this.declare(declaredNames(each), [each, ...builder.arguments])
    for (const statement of builder.statements) this.add(statement)
    this.defaultExport = builder.result
  }

  /** The top-level names that some code uses, directly or through their declarations. */
  namesReachedFrom(nodes: readonly Node[], leaveOut?: string): Set<string> {
    const namesIn = (node: Node): string[] => freeNames(node, { leaveOut })
    const names = new Set(nodes.flatMap(namesIn))
    for (const name of names) {
      for (const next of (this.declarations.get(name) ?? []).flatMap(namesIn)) names.add(next)
    }
    return new Set([...names].filter((name) => this.declarations.has(name) || this.imports.has(name)))
  }

  /** The names that statements may change as the file loads. A Harness in them does not run until later. */
  namesTouchedBy(statements: readonly Node[]): Set<string> {
    return this.namesReachedFrom(statements, 'harness')
  }

  /** A function, or a constant that is a number or a text, is the same whoever else uses it. */
  canChange(name: string): boolean {
    return (this.declarations.get(name) ?? []).some((node) => !this.fixed.has(node))
  }

  private add(node: Node): void {
    for (const each of fixedIn(node)) this.fixed.add(each)
    if (node.type === 'ImportDeclaration') this.addImport(node)
    else if (node.type === 'ExportDefaultDeclaration') this.defaultExport = node.declaration
    else if (node.type === 'ExportNamedDeclaration' && node.declaration) this.add(node.declaration)
    else if (node.type === 'ExportNamedDeclaration' && !node.source) this.defaultExport ??= defaultIn(node)
    else if (node.type === 'VariableDeclaration') for (const each of node.declarations) this.add(each)
    else if (!INERT.test(node.type)) {
      const names = declaredNames(node)
      if (names.length === 0) this.effects.push(node)
      this.declare(names, [node])
    }
  }

  private declare(names: string[], nodes: Node[]): void {
    for (const name of names) this.declarations.set(name, [...(this.declarations.get(name) ?? []), ...nodes])
  }

  private addImport(node: ImportDeclaration): void {
    if (node.importKind === 'type') return
    if (node.specifiers.length === 0) this.bareImports.push(node)
    for (const each of node.specifiers) {
      this.imports.set(each.local.name, { specifier: node.source.value, exported: exportedName(each) })
    }
  }
}
