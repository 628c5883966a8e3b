import { basename } from 'node:path'
import type { HeadlineFigure } from '@/lib/domain/job/plan'
import type { SourceFolder } from '../files/source-folder'
import type { ImportFormat, RunReader, SourceFile, Warn } from '../import/import-format'
import { JSON_FILE, runOfTraces, type SurveyedTrace } from './run'

export interface FoundTraces {
  traces: SurveyedTrace[]
  /** The source's own totals. */
  headline: HeadlineFigure[]
}

interface TraceFormat {
  name: string
  lookedFor: string
  /** By the start of a JSON file. */
  matches(head: string): boolean
  readTraces(files: readonly SourceFile[], place: string, warn: Warn): FoundTraces
  /** The only folders that one export may hold. */
  folders?: RegExp
}

/** A file of traces is a Job, and so is a folder that holds no other JSON. */
export function traceFormat(format: TraceFormat): ImportFormat {
  const matches = (head: string): boolean => /^\s*[[{]/.test(head) && format.matches(head)
  const readerOf =
    (files: SourceFile[], place: string, source: string): RunReader =>
    (warn) => {
      const { traces, headline } = format.readTraces(files, place, warn)
      return runOfTraces(traces, { format: format.name, source, headline })
    }

  function filesOf(folder: SourceFolder): SourceFile[] | null {
    const { files, folders } = folder.list()
    if (!folders.every((name) => format.folders?.test(name))) return null
    const found: SourceFile[] = []
    for (const path of [...files, ...folders.flatMap((name) => folder.list(name).files)]) {
      if (/\.(zip|eval|traj)$/i.test(path)) return null
      const head = JSON_FILE.test(path) ? folder.readHead(path) : ''
      if (matches(head)) found.push({ folder, path, head, isNamed: false })
      else if (!/^\s*(\[\s*\]\s*)?$/.test(head)) return null
    }
    return found.length > 1 ? found : null
  }

  return {
    lookedFor: format.lookedFor,
    matchFile: (file) =>
      matches(file.head) ? readerOf([file], file.folder.placeOf(file.path), basename(file.path)) : null,
    matchFolder(folder) {
      const files = filesOf(folder)
      return files && readerOf(files, folder.placeOf('.'), folder.name)
    },
  }
}
