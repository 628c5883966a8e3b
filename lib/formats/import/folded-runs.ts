import type { RunReader } from './import-format'

/** A continuation or a subagent is part of the run that refers to it. Of files that refer to each other, the first leads. */
export function withoutFoldedRuns(runs: readonly RunReader[]): RunReader[] {
  const folded = new Set<string>()
  const mostFilesFirst = runs.toSorted((a, b) => (b.files?.length ?? 0) - (a.files?.length ?? 0))
  const leading = new Set(
    mostFilesFirst.filter(({ files = [] }) => {
      if (files[0] !== undefined && folded.has(files[0])) return false
      for (const file of files) folded.add(file)
      return true
    }),
  )
  return runs.filter((run) => leading.has(run))
}
