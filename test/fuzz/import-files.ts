import { randomUUID } from 'node:crypto'
import { mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { isTrialbookError } from '@/lib/domain/errors'
import { importRuns } from '@/lib/store/import/import-runs'
import { listJobs } from '@/lib/store/jobs/list-jobs'
import type { Store } from '@/lib/store/store'
import { writeFiles } from '../temporary-folder'
import { openJob } from './open-job'

/**
 * Imports the files into a project of their own. It throws unless they give Jobs that open, or a refusal that names
 * its file and stores nothing.
 */
export async function importFiles(suiteStore: Store, files: Record<string, unknown>) {
  const store = { ...suiteStore, projectId: randomUUID() }
  const scratch = mkdtempSync(join(store.home, 'source-'))
  const folder = join(scratch, 'run')
  const [first, ...others] = Object.keys(files)
  try {
    writeFiles(folder, files)
    const path = others.length > 0 ? folder : join(folder, first)
    const warnings: string[] = []
    const report = await importRuns(store, [path], { onWarning: (each) => warnings.push(each) }).catch(
      (error) => {
        if (!isTrialbookError(error)) throw error
        if (!error.message.includes(folder)) throw new Error(`The refusal names no file: ${error.message}`)
        return { jobs: [], warnings, refusal: [...warnings, error.message].join('\n') }
      },
    )
    const { total } = await listJobs(store, { offset: 0, limit: 1 })
    if (total !== report.jobs.length) throw new Error(`A Job is half stored: ${report.refusal}`)
    for (const { id } of report.jobs) await openJob(store, id)
    return { store, refusal: null, ...report }
  } finally {
    rmSync(scratch, { recursive: true })
  }
}
