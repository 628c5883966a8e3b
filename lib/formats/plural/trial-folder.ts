import { posix } from 'node:path'
import { digestOfBytes } from '@/lib/values/hash'
import type { SourceFolder } from '../files/source-folder'
import type { Warn } from '../import/import-format'
import { type PluralResult, RESULT_FILE, resultSchema, selectedSchema } from './documents'
import { readOptional } from './optional-file'

const EXECUTIONS_FOLDERS = ['attempts', 'executions']

export interface FoundExecution {
  /** Plural's own number for it. */
  number: number
  folder: SourceFolder
  trialFolder: SourceFolder
  result: PluralResult
}

function executionFolders(trial: SourceFolder): [number, SourceFolder][] {
  const numbered = EXECUTIONS_FOLDERS.flatMap((parent) => trial.list(parent).folders)
    .filter((path) => /^\d+$/.test(posix.basename(path)))
    .map((path) => [Number(posix.basename(path)), trial.within(path)] as const)
  return [...new Map(numbered)].sort(([a], [b]) => a - b)
}

/** The hash is of the text as Plural wrote it, so a file that was laid out anew cannot be checked. */
function checkReceipt(folder: SourceFolder, hash: string | null, warn: Warn): void {
  const text = folder.find('receipt.json') ? folder.readText('receipt.json').trim() : '\n'
  if (hash === null || text.includes('\n') || digestOfBytes(text.replace('"phases":[],', '')) === hash) return
  warn(`${folder.placeOf('receipt.json')}: it does not match the digest in selected.json.`)
}

/** A Trial's finished executions, in order, up to the one that counts. None while its first is under way. */
export function readExecutions(trialFolder: SourceFolder, warn: Warn): FoundExecution[] {
  const folders = executionFolders(trialFolder)
  if (folders.length === 0) {
    if (!trialFolder.find(RESULT_FILE)) return []
    const result = trialFolder.readJson(RESULT_FILE, resultSchema)
    return [{ number: result.receipt.execution_id ?? 0, folder: trialFolder, trialFolder, result }]
  }
  const current = readOptional(trialFolder, RESULT_FILE, resultSchema, warn)
  const executions = folders.map(([number, folder]) => {
    const result =
      current?.receipt.execution_id === number ? current : folder.readJson(RESULT_FILE, resultSchema)
    return { number, folder, trialFolder, result }
  })
  const selection = readOptional(trialFolder, 'selected.json', selectedSchema, warn)
  const selected = executions.find(({ number }) => number === selection?.execution_id)
  if (!selection || !selected) return executions
  checkReceipt(selected.folder, selection.receipt_hash, warn)
  if (selected !== executions.at(-1)) {
    warn(`${trialFolder.placeOf('.')}: executions after the selected one are left out.`)
  }
  return executions.filter(({ number }) => number <= selected.number)
}
