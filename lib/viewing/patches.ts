import type { Change } from './changed-line'

/** Whole lines of one kind. A `heading` names a file or a place in it. */
export interface PatchRun {
  kind: Change | 'heading'
  text: string
}

const HUNK = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/
const HOLDS_PATCH = /^(@@ -\d|\*\*\* Begin Patch)/m
const FILE_HEADING = /^(diff --git |index [\da-f]+\.\.|--- \S|\+\+\+ \S)/

export function holdsPatch(text: string): boolean {
  return HOLDS_PATCH.test(text)
}

function changeOf(line: string): Change {
  return line.startsWith('+') ? 'added' : line.startsWith('-') ? 'removed' : 'same'
}

/**
 * Marks the unified diffs, and the patches in OpenAI's `*** Begin Patch` form, that stand within a text. Null where
 * there is none. A hunk ends where its heading says, so a list after it is not taken for removed lines.
 */
export function findPatchRuns(text: string, isAllPatch = false): PatchRun[] | null {
  if (!isAllPatch && !holdsPatch(text)) return null
  const runs: PatchRun[] = []
  let [before, after, isOpen] = [0, 0, isAllPatch]

  function kindOf(line: string): PatchRun['kind'] {
    const hunk = HUNK.exec(line)
    if (hunk) [before, after] = [Number(hunk[1] ?? 1), Number(hunk[2] ?? 1)]
    if (line.startsWith('*** Begin Patch')) isOpen = true
    if (line.startsWith('*** End Patch')) isOpen = false
    if (hunk || /^(@@|\*\*\* \w)/.test(line)) return 'heading'
    if ((before > 0 || after > 0) && /^[-+ \\\n]/.test(line)) {
      if (/^[- \n]/.test(line)) before -= 1
      if (/^[+ \n]/.test(line)) after -= 1
      return changeOf(line)
    }
    before = after = 0
    if (FILE_HEADING.test(line)) return 'heading'
    return isOpen ? changeOf(line) : 'same'
  }

  for (const line of text.split(/(?<=\n)/)) {
    const [kind, last] = [kindOf(line), runs.at(-1)]
    if (last?.kind === kind) last.text += line
    else runs.push({ kind, text: line })
  }
  return runs
}

export function isPatch(text: string): boolean {
  return /^\s*(diff --git |--- \S.*\n\+\+\+ \S|\*\*\* Begin Patch)/.test(text.slice(0, 1_000))
}

export function filesOfPatch(text: string): string[] {
  const named = text.matchAll(/^(?:\+\+\+ (?:b\/)?|--- a\/|\*\*\* (?:Update|Add|Delete) File: )(\S+)/gm)
  return [...new Set([...named].map(([, path = '']) => path))].filter((path) => path !== '/dev/null')
}

export interface FileDiff {
  path: string
  kind: 'added' | 'deleted' | 'edited'
  hunks: string
  added: number
  removed: number
}

/** Of a file's first line in a diff. A name in quotes has octal escapes. */
function pathInHeading(line: string): string | undefined {
  const [, quote, path] = /^diff --git ("?)a\/(.*)\1 \1b\/\2\1\r?\n?$/.exec(line) ?? []
  return quote
    ? path?.replace(/\\([0-7]{3})/g, (_, code: string) => String.fromCharCode(parseInt(code, 8)))
    : path
}

/** A diff as a run records it: a part for each file, and lines that say what is left out. */
export function splitDiff(diff: string): { files: FileDiff[]; notes: string[] } {
  const files: FileDiff[] = []
  const notes: string[] = []
  for (const line of diff.split(/(?<=\n)/)) {
    const file = files.at(-1)
    const path = pathInHeading(line)
    if (path !== undefined) files.push({ path, kind: 'edited', hunks: '', added: 0, removed: 0 })
    else if (line.startsWith('# ')) notes.push(line.slice(2).trimEnd())
    else if (file && (file.hunks || HUNK.test(line))) {
      const change = changeOf(line)
      file.hunks += line
      if (change !== 'same') file[change] += 1
    } else if (file && /^(new|deleted) file/.test(line))
      file.kind = line.startsWith('new') ? 'added' : 'deleted'
  }
  return { files, notes }
}
