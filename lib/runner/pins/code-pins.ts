import type { Node, Program } from '@babel/types'
import type { Eval } from '@/lib/contracts/eval'
import { taskFilesReadBy } from '@/lib/formats/tasks/files-read'
import { digestOfValue } from '@/lib/values/hash'
import { programOf } from '../harnesses/command/program'
import type { AgentPart } from '../load/matrix'
import type { CodePins } from '../plan'
import { locate, type PathStep } from './locate'
import { locateInMatrix } from './locate-agent'
import { findExport, findImportedValue } from './locate-import'
import { isCodeFile, localFilesIn, parseCode, resolveLocal, type SourceFiles } from './source-file'
import { TopLevel } from './top-level'
import type { AgentCode } from './unpinned'
import { namesWrittenBy, valuesAtLoad } from './writes'

/** What the pin of one part of an eval covers. */
interface Reached {
  exact: boolean
  code: string[][]
  /** Each as its name, the name that it is exported under, and its package. */
  imports: (string | null)[][]
  files: string[]
}

interface ModuleCode {
  program: Program
  top: TopLevel
  /** Every statement that runs as the module loads, with the names that it may change. */
  effects: { node: Node; names: string[] }[]
  importedFile(name: string): string | null
  reach(located: { nodes: readonly Node[]; exact: boolean }): Reached
}

function readModule(file: string, sources: SourceFiles, hasSetup: boolean): ModuleCode {
  const { program, wordsOf } = parseCode(file, sources.read(file).bytes)
  const top = new TopLevel(program)
  const root = top.defaultExport
  const setup = root && hasSetup ? locate(root, ['setup'], top) : null
  // A statement may change any name that it touches. A value counts only for the names that it visibly writes.
  const effects = [
    ...[...top.effects, ...(setup?.nodes ?? [])].map((node) => ({
      node,
      names: [...top.namesTouchedBy([node])],
    })),
    ...valuesAtLoad(top).map((node) => ({ node, names: namesWrittenBy(node, top) })),
  ]

  function importedFile(name: string): string | null {
    const imported = top.imports.get(name)
    return imported ? resolveLocal(imported.specifier, file) : null
  }

  /** Adds each statement that can reach the same variables, since it may change them. */
  function withEffects(nodes: readonly Node[]): readonly Node[] {
    const reached = top.namesReachedFrom(nodes)
    const isShared = (name: string): boolean =>
      reached.has(name) && (top.canChange(name) || importedFile(name) !== null)
    const more = effects
      .filter(({ node, names }) => !nodes.includes(node) && names.some(isShared))
      .map(({ node }) => node)
    return more.length > 0 ? withEffects([...nodes, ...more]) : nodes
  }

  function reach({ nodes: own, exact }: { nodes: readonly Node[]; exact: boolean }): Reached {
    const roots = withEffects(own)
    const names = [...top.namesReachedFrom(roots)].sort()
    const nodes = [...roots, ...top.bareImports, ...names.flatMap((name) => top.declarations.get(name) ?? [])]
    const imports = names.flatMap((name) => {
      const imported = top.imports.get(name)
      return imported ? [[name, imported.exported, importedFile(name) ? null : imported.specifier]] : []
    })
    const files = [
      ...names.flatMap((name) => importedFile(name) ?? []),
      ...nodes.flatMap((each) => localFilesIn(each, file)),
      ...(imports.some(([, exported]) => exported === 'readTasks' || exported === 'withFiles')
        ? taskFilesReadBy(file)
        : []),
    ]
    return { exact, code: nodes.map(wordsOf), imports, files }
  }

  return { program, top, effects, importedFile, reach }
}

/**
 * Pins each part of an eval by its own source, the top-level declarations that it reaches, and the local
 * modules that those import. Where the file does not show which source is a part's own, the pin covers more.
 *
 * These digests are stored data: if one changes, users' Jobs no longer resume or compare. So the analysis in this
 * folder is frozen, and `stored-digests.test.ts` holds it to known values. A new kind of pin hashes whole files.
 */
export function pinCode(
  file: string,
  definition: Eval,
  sources: SourceFiles,
): CodePins & {
  readAgentCode(index: number, part: AgentPart): AgentCode
  readEvalCode(part: 'environment' | 'setup'): AgentCode['code']
} {
  const evalCode = readModule(file, sources, !!definition.setup)
  const { top } = evalCode
  const root = top.defaultExport
  const reach = (within: Node, path: readonly PathStep[]): Reached =>
    evalCode.reach(locate(within, path, top))

  function pin(path: readonly PathStep[], from = root): string {
    if (!from) return digestOfValue({ path, files: sources.digests([file]) })
    const { exact, code, imports, files } = reach(from, path)
    // Parts that share one piece of source still need pins of their own.
    return digestOfValue({ path: exact ? null : path, code, imports, files: sources.digests(files) })
  }

  function readCode(path: readonly PathStep[], from = root): AgentCode['code'] {
    const { code = [], imports = [], files = [file] } = from ? reach(from, path) : {}
    const packages = imports.flatMap(([, , specifier]) => (specifier ? `from '${specifier}'` : []))
    const modules = sources.withImports(files).filter(isCodeFile)
    return [
      { path: file, text: [...packages, ...code.flat()].join(' ') },
      ...modules.map((path) => ({ path, text: sources.read(path).bytes.toString() })),
    ]
  }

  const { agents = [], verifiers = [] } = definition

  function locateAgent(index: number, part: AgentPart): { path: readonly PathStep[]; from: typeof root } {
    const found = root && locateInMatrix(root, top, agents, { index, part })
    return found || { path: ['agents', { index, of: agents.length }, part], from: root }
  }

  function pinAgent(index: number, part: AgentPart): string {
    const { path, from } = locateAgent(index, part)
    return pin(path, from)
  }

  /** By its own source within its module, so that an edit of its neighbour leaves it be. Null unless that is certain. */
  function pinImportedPrompt(index: number): string | null {
    const { path, from } = locateAgent(index, 'prompt')
    const imported = from && findImportedValue(from, path, top)
    const source = imported && evalCode.importedFile(imported.name)
    if (!source || !isCodeFile(source)) return null
    const mayBeChanged = evalCode.effects.some(({ names }) =>
      names.some((name) => evalCode.importedFile(name) === source),
    )
    if (mayBeChanged) return null
    const promptCode = readModule(source, sources, !!definition.setup)
    const [exported, ...rest] = imported.path
    const value = findExport(exported, promptCode.program, promptCode.top)
    if (!value) return null
    const own = promptCode.reach(locate(value, rest, promptCode.top))
    const parts = [own, evalCode.reach({ nodes: [], exact: true })]
    return digestOfValue({
      path: own.exact ? null : imported.path,
      parts: parts.map(({ code, imports, files }) => ({ code, imports, files: sources.digests(files) })),
    })
  }

  return {
    readAgentCode(index, part) {
      const { path, from } = locateAgent(index, part)
      return { digest: pin(path, from), code: readCode(path, from) }
    },
    readEvalCode: (part) => readCode([part]),
    environment: () => pin(['environment']),
    setup: () => pin(['setup']),
    verifier: (index) => pin(['verifiers', { index, of: verifiers.length }]),
    prompt: (index) => pinImportedPrompt(index) ?? pinAgent(index, 'prompt'),
    harness(index) {
      const code = pinAgent(index, 'harness')
      const program = programOf(agents[index]?.harness)
      return program ? digestOfValue({ code, files: program.digests() }) : code
    },
  }
}
