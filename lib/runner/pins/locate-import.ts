import type { Node, Program } from '@babel/types'
import { locate, type PathStep, unwrap } from './locate'
import type { TopLevel } from './top-level'

interface ImportedValue {
  /** The variable that brings it. */
  name: string
  /** Within its module: the name of an export, and the way on from there. */
  path: PathStep[]
}

function importedValueOf(node: Node, path: readonly PathStep[], top: TopLevel): ImportedValue | null {
  const value = unwrap(node, top)
  if (value.type === 'MemberExpression' && !value.computed && value.property.type === 'Identifier')
    return importedValueOf(value.object, [value.property.name, ...path], top)
  if (value.type !== 'Identifier' || top.declarations.has(value.name)) return null
  const exported = top.imports.get(value.name)?.exported
  return exported ? { name: value.name, path: exported === '*' ? [...path] : [exported, ...path] } : null
}

/** Null unless the source spells out that the value at a path within `root` comes from an import. */
export function findImportedValue(
  root: Node,
  path: readonly PathStep[],
  top: TopLevel,
): ImportedValue | null {
  const [step, ...rest] = path
  const imported = importedValueOf(root, path, top)
  if (imported || step === undefined) return imported
  const { nodes, exact } = locate(root, [step], top)
  return exact && nodes[0] ? findImportedValue(nodes[0], rest, top) : null
}

/** Null for a name that the module only passes on, or exports apart from its declaration. */
export function findExport(name: PathStep | undefined, program: Program, top: TopLevel): Node | null {
  if (name === 'default') return top.defaultExport
  for (const statement of program.body) {
    const declared = statement.type === 'ExportNamedDeclaration' ? statement.declaration : null
    const isConstant = declared?.type === 'VariableDeclaration' && declared.kind === 'const'
    const ids = isConstant
      ? declared.declarations.map(({ id }) => id)
      : declared?.type === 'FunctionDeclaration'
        ? [declared.id]
        : []
    const found = ids.find((id) => id?.type === 'Identifier' && id.name === name)
    if (found) return found
  }
  return null
}
