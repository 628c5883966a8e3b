import { isPlainObject } from '@/lib/values/json'
import { languageNamed, languageOfPath } from './languages'

type Argument = [name: string, value: unknown]

export interface Replacement {
  before: string
  after: string
}

/** What an action does, as far as its name and arguments tell. `rest` holds the arguments that say none of it. */
export type ReadAction = { rest: Argument[] } & (
  | { kind: 'command'; command: string }
  | { kind: 'edit'; path: string; replacements: Replacement[] }
  | { kind: 'code'; path: string | null; text: string; language: string | null }
  | { kind: 'read'; path: string }
  | { kind: 'other' }
)

/** Names are matched in lower case, and arguments' without their `_` or `-`. */
const SHELL_TOOL = /bash|shell|terminal|exec|command|cmd|console|(^|[^a-z])(z?sh|run)($|[^a-z])/
const READING = /(^|[^a-z])(read|view|open|cat)(file)?($|[^a-z])/
const WRITING = /write|create|save|insert|append|edit|patch/
const ARGUMENTS = {
  command: /^(command|cmd|keystrokes|script)$/,
  path: /^(target)?(file)?(path|file|filename)$/,
  before: /^(old(str|string|text|content)?|search)$/,
  after: /^(new(str|string|text|content)?|replace|replacement)$/,
  content: /^(file)?(content|contents|text)$/,
  patch: /^(patch|diff|input)$/,
  code: /^(code|source|script|sql|query)$/,
  language: /^(lang|language)$/,
}
const SQL_START = /^\s*(select\s[^]{1,2000}?\sfrom|insert into|update \S+ set|delete from|create table)\s/i
const PATCH_START = /^(diff --git |--- \S|@@ -\d|\*\*\* Begin Patch)/

function find(all: Argument[], role: keyof typeof ARGUMENTS): [name: string, text: string] | undefined {
  return all.find(
    (one): one is [string, string] =>
      typeof one[1] === 'string' && ARGUMENTS[role].test(one[0].toLowerCase().replace(/[_-]/g, '')),
  )
}

function without(all: Argument[], ...used: (Argument | undefined)[]): Argument[] {
  return all.filter((one) => !used.includes(one))
}

function quoted(word: string): string {
  return /^[\w./:=@%+,-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`
}

function isWords(value: unknown): value is string[] {
  return Array.isArray(value) && value.length > 0 && value.every((word) => typeof word === 'string')
}

function readCommand(tool: string, all: Argument[]): ReadAction | null {
  const words = all.find(([name, value]) => ARGUMENTS.command.test(name) && isWords(value))
  if (words && isWords(words[1]) && SHELL_TOOL.test(tool)) {
    const [shell = '', flag = '', script] = words[1]
    const isScript = words[1].length === 3 && /sh$/.test(shell) && /^-l?c$/.test(flag)
    const rest = without(all, words)
    return isScript && script !== undefined
      ? { kind: 'command', command: script, rest: [['shell', `${shell} ${flag}`], ...rest] }
      : { kind: 'command', command: words[1].map(quoted).join(' '), rest }
  }
  const command = find(all, 'command')
  if (!command || find(all, 'language')) return null
  // Some Harnesses name each action for its command's first word.
  const isRun = SHELL_TOOL.test(tool) || command[1].toLowerCase().split(/\s/, 1)[0] === tool
  return isRun ? { kind: 'command', command: command[1], rest: without(all, command) } : null
}

function readReplacement(all: Argument[]): (Replacement & { rest: Argument[] }) | null {
  const [before, after] = [find(all, 'before'), find(all, 'after')]
  return before && after ? { before: before[1], after: after[1], rest: without(all, before, after) } : null
}

/** A list of replacements that holds anything else is left as data, so that nothing goes unshown. */
function readReplacements(value: unknown): Replacement[] | null {
  if (!Array.isArray(value) || value.length === 0) return null
  const read = value.map((item) => (isPlainObject(item) ? readReplacement(Object.entries(item)) : null))
  return read.every((one) => one !== null && one.rest.length === 0)
    ? read.filter((one) => one !== null)
    : null
}

function readEdit(given: Argument[]): ReadAction | null {
  const file = find(given, 'path')
  if (!file) return null
  const [path, all] = [file[1], without(given, file)]
  const single = readReplacement(all)
  if (single) return { kind: 'edit', path, replacements: [single], rest: single.rest }
  for (const one of all) {
    const replacements = readReplacements(one[1])
    if (replacements) return { kind: 'edit', path, replacements, rest: without(all, one) }
  }
  return null
}

function readCode(tool: string, all: Argument[]): ReadAction | null {
  const [file, patch, code] = [find(all, 'path'), find(all, 'patch'), find(all, 'code')]
  const path = file?.[1] ?? null
  const made = (text: [string, string], language: string | null): ReadAction => ({
    kind: 'code',
    path,
    text: text[1],
    language,
    rest: without(all, file, text),
  })
  if (patch && PATCH_START.test(patch[1].trimStart())) return made(patch, 'diff')
  const content = find(all, 'content')
  if (path !== null && content && WRITING.test(tool)) return made(content, languageOfPath(path))
  if (!code) return null
  if (SQL_START.test(code[1])) return made(code, 'sql')
  const language = [find(all, 'language')?.[1] ?? '', ...tool.split(/[^a-z]+/)]
    .map(languageNamed)
    .find(Boolean)
  if (code[0] === 'query' || (!language && !code[1].trim().includes('\n'))) return null
  return made(code, language ?? (SHELL_TOOL.test(tool) ? 'auto' : null))
}

function readReading(tool: string, all: Argument[]): ReadAction | null {
  const file = find(all, 'path')
  const isReading = READING.test(tool) || READING.test(find(all, 'command')?.[1] ?? '')
  return file && isReading ? { kind: 'read', path: file[1], rest: without(all, file) } : null
}

export function readAction(name: string, input: Record<string, unknown>): ReadAction {
  const [tool, all] = [name.toLowerCase(), Object.entries(input)]
  return (
    readEdit(all) ??
    readCommand(tool, all) ??
    readCode(tool, all) ??
    readReading(tool, all) ?? { kind: 'other', rest: all }
  )
}

const SHELL_BLOCK = /^```(?:bash|sh|shell)\w*\n([^]*?)\n```/m

/** The command of a reply to a Harness that has no tools, and runs the reply's block of shell code. */
export function commandInReply(text: string): string | null {
  return SHELL_BLOCK.exec(text.slice(0, 20_000))?.[1] ?? null
}
