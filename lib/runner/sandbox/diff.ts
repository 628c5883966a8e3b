import { isUtf8 } from 'node:buffer'
import { countOf, formatBytes } from '@/lib/values/format'

export const MAX_DIFFED_FILE_BYTES = 200_000
export const MAX_DIFFED_FILES = 200
const MAX_DIFF_LENGTH = 500_000
/** Past this many changed lines, the shortest diff takes too long to find. */
const MAX_EDITS = 2_000
const FILE_MODE = '100644'
const LINK_MODE = '120000'
/** What tools make as they run. */
const GENERATED =
  /(^|\/)(\.git|node_modules|__pycache__|\.(cache|npm|venv|pytest_cache|mypy_cache|ruff_cache))(\/|$)/

/** Null where there is no such file. Each holds at most one byte more than is diffed. */
export interface FileChange {
  path: string
  before: Buffer | null
  after: Buffer | null
  /** The target of the link that stood at the path before. */
  link?: string
}

/** What an Agent did to its files. */
export interface Changes {
  paths: string[]
  /** In git's format. A line that starts with `#` says what is left out. */
  diff: string
}

export function isGenerated(path: string): boolean {
  return GENERATED.test(path)
}

function whyNotShown(versions: Buffer[]): string | null {
  if (versions.some(({ length }) => length > MAX_DIFFED_FILE_BYTES))
    return `it is over ${formatBytes(MAX_DIFFED_FILE_BYTES)}`
  return versions.some((bytes) => bytes.includes(0) || !isUtf8(bytes)) ? 'it is not text' : null
}

function linesOf(text: string, sign: string): string[] {
  const lines = text === '' ? [] : text.split(/(?<=\n)/)
  return lines.map((line) => sign + (line.endsWith('\n') ? line : `${line}\n\\ No newline at end of file\n`))
}

function hunkOfReplacement(before: string, after: string): string {
  const [removed, added] = [linesOf(before, '-'), linesOf(after, '+')]
  const range = ({ length }: string[]): string => `${Math.min(length, 1)},${length}`
  return before || after
    ? `@@ -${range(removed)} +${range(added)} @@\n${[...removed, ...added].join('')}`
    : ''
}

async function hunksOf(before: string, after: string): Promise<string> {
  if (!before || !after) return hunkOfReplacement(before, after)
  const { createPatch } = await import('diff')
  const patch = createPatch('', before, after, '', '', { context: 3, maxEditLength: MAX_EDITS })
  return patch?.slice(patch.indexOf('@@ ')) ?? hunkOfReplacement(before, after)
}

/** Git reads a name that holds a tab or the like only in quotes, with octal escapes. */
function nameInDiff(side: 'a' | 'b', path: string): string {
  const name = `${side}/${path.replace(/^\//, '')}`
  const escaped = name.replace(
    /[^ -\uffff]|["\\]/g,
    (mark) => `\\${mark.charCodeAt(0).toString(8).padStart(3, '0')}`,
  )
  return escaped === name ? name : `"${escaped}"`
}

async function diffOfFile({ path, before, after, link }: FileChange, mode = FILE_MODE): Promise<string> {
  const kind = !before ? 'added' : !after ? 'deleted' : 'edited'
  const reason = whyNotShown([before, after].filter((bytes) => bytes !== null))
  if (reason) return `# ${path} was ${kind}, and is not shown: ${reason}.\n`
  const hunks = await hunksOf(before?.toString() ?? '', after?.toString() ?? '')
  const [a, b] = [nameInDiff('a', path), nameInDiff('b', path)]
  const modeLine = before && after ? '' : `${before ? 'deleted' : 'new'} file mode ${mode}\n`
  const names = `--- ${before ? a : '/dev/null'}\n+++ ${after ? b : '/dev/null'}\n`
  const unlinked = link ? await diffOfFile({ path, before: Buffer.from(link), after: null }, LINK_MODE) : ''
  return `${unlinked}diff --git ${a} ${b}\n${modeLine}${hunks && names + hunks}`
}

/** `unread` are the paths past the limit, which are taken to have changed. */
export async function describeChanges(files: readonly FileChange[], unread: string[] = []): Promise<Changes> {
  const isSame = ({ before, after }: FileChange): boolean =>
    before && after ? before.length <= MAX_DIFFED_FILE_BYTES && before.equals(after) : before === after
  const changed = files.filter((file) => !isSame(file))
  let [diff, leftOut] = ['', unread.length]
  for (const file of changed) {
    const part = await diffOfFile(file)
    if (diff.length + part.length <= MAX_DIFF_LENGTH) diff += part
    else leftOut += 1
  }
  if (leftOut > 0)
    diff += `# ${countOf(leftOut, 'more changed file is', 'more changed files are')} not shown.\n`
  return { paths: [...changed.map(({ path }) => path), ...unread], diff }
}
