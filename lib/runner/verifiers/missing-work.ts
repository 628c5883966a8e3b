import { posix } from 'node:path'
import { findMissing } from '@/lib/domain/scoring/tests-not-run'
import { isWithin } from '@/lib/system/paths'
import { escapePattern } from '@/lib/values/pattern'
import { TESTS_FOLDER } from '../sandbox/spec'

/** Test runners, interpreters, shells and installers. Each line has those that come together, and their other names. */
const TEST_TOOLS = [
  'python pip pipx ensurepip venv virtualenv activate uv uvx poetry conda pytest py.test unittest nosetests tox nox coverage',
  'node nodejs npm npx pnpm yarn deno bun tsx ts-node jest vitest mocha playwright',
  'ruby gem bundle rspec rake',
  'php composer phpunit',
  'java jdk openjdk mvn maven gradle',
  'cargo rust',
  'go golang',
  'ctest cmake',
  'rscript r',
  ...'make dotnet perl bats sh bash dash zsh curl wget apt apt-get apk dnf yum env'.split(' '),
].map((names) => names.split(' '))

/** A few words of the same sentence after the verb, which say what is to be installed. */
const INSTALL_ORDER = /\b(?:(?:re)?install|set ?up|upgrade)((?:(?<![.!?])[ \t]+\S+){1,6})/gi
/** As in a bug report, where it tells how to get the project, and asks for nothing. */
const INSTALL_COMMAND = /\b(?:pip\d?|npm|conda|yarn|gem|bundle) install\b/gi
const NAMED_BEFORE = /^\s*(?:it|them)\b/i

function nameOf(command: string): string {
  return posix
    .basename(command)
    .replace(/[\d.]+$/, '')
    .toLowerCase()
}

/** As "Install Node.js 20" and "Node is missing. Install it." do for `npm`. */
function asksToInstall(input: string, tools: string[]): boolean {
  return [...input.replace(INSTALL_COMMAND, '').matchAll(INSTALL_ORDER)].some(([, object = '']) => {
    const words = (NAMED_BEFORE.test(object) ? input : object).toLowerCase().match(/[a-z]+/g) ?? []
    return words.some((word) => tools.includes(word))
  })
}

/** Whether a path from the working directory means one of the tests' own files, as `pytest tests/` may. */
function meansTestFile(path: string, input: string, testFiles: string[]): boolean {
  const isAskedFor = input.includes(`/${path}` === TESTS_FOLDER ? `${path}/` : posix.basename(path))
  const places = [TESTS_FOLDER, '/'].map((folder) => posix.join(folder, path))
  return (
    !isAskedFor &&
    testFiles.some((file) => places.some((place) => isWithin(place, posix.join(TESTS_FOLDER, file))))
  )
}

/** Who was to provide what a test script missed. `input` is the Task's. */
export function whoWasToProvide(
  sign: string,
  workdir: string,
  input: string,
  testFiles: string[],
): 'agent' | 'author' | 'either' {
  const { command, path, server } = findMissing(sign) ?? {}
  const name = command ?? path
  if (name === undefined) return server === undefined ? 'author' : 'agent'
  if (path !== undefined || name.includes('/')) {
    const file = posix.resolve(workdir, name)
    if (isWithin(TESTS_FOLDER, file)) return 'author'
    if (isWithin(workdir, file))
      return meansTestFile(posix.relative(workdir, file), input, testFiles) ? 'author' : 'agent'
  }
  const tools = TEST_TOOLS.find((names) => names.includes(nameOf(name)))
  if (tools) return asksToInstall(input, tools) ? 'agent' : 'author'
  return new RegExp(`\\b${escapePattern(posix.basename(name))}\\b`, 'i').test(input) ? 'agent' : 'either'
}
