import { text } from 'node:stream/consumers'
import { TrialbookError } from '@/lib/domain/errors'
import type { ExecutionKey } from '@/lib/domain/recorder'
import { EVIDENCE_ARTIFACT } from '@/lib/domain/trial/artifact'
import { createReceipt } from '@/lib/domain/trial/execution'
import { isUnderWay } from '@/lib/domain/trial/status'
import { toAtif } from '@/lib/formats/atif/writer'
import { toPortableTrial } from '@/lib/formats/rubyllm/portable-trial'
import { countOf } from '@/lib/values/format'
import { isPlainObject, parseJson, stringifyJson } from '@/lib/values/json'
import type { TrialExportFormat } from '@/lib/viewing/export-formats'
import type { Store } from '../store'
import { type ExecutionDetail, getTrial, type TrialDetail } from '../trials/get-trial'
import { openArtifact } from '../trials/open-artifact'
import { loadEpisode } from './episode'
import { exportName } from './export-name'

interface TrialExport {
  key: ExecutionKey
  fileName: string
  json: string
  /** The paths of the artifacts that it refers to. */
  images: string[]
}

interface Subject extends TrialDetail {
  key: ExecutionKey
  execution: ExecutionDetail | undefined
}

async function atifOf(store: Store, { key, execution, job, agent, task, trial }: Subject): Promise<unknown> {
  const receipt =
    execution?.receipt ?? createReceipt({ job: job.plan, agent, task, trial, executionId: key.execution_id })
  const records = await loadEpisode(store, key)
  const trajectory = toAtif({ records, receipt, agent, usage: execution?.result?.usage })
  if (trajectory) return trajectory
  throw new TrialbookError(
    'conflict',
    `No step of Trial ${trial.id} was recorded, and ATIF needs at least one.`,
  )
}

async function evidenceOf(store: Store, { key, execution }: Subject): Promise<unknown> {
  const isKept = execution?.artifacts.some(
    ({ path, role }) => path === EVIDENCE_ARTIFACT && role === 'evidence',
  )
  if (!isKept) return null
  const stored = parseJson(await text(await openArtifact(store, key, EVIDENCE_ARTIFACT)))
  return isPlainObject(stored) ? { ...stored, episode: await loadEpisode(store, key) } : stored
}

/** The Trial as it stood when that execution ended. */
async function recordOf(store: Store, subject: Subject): Promise<unknown> {
  const { key, execution, task, trial } = subject
  if (!execution?.result && isUnderWay(trial.status)) {
    throw new TrialbookError('conflict', `Trial ${trial.id} has not ended, so it has no record yet.`)
  }
  const executions = subject.executions
    .slice(0, key.execution_id + 1)
    .flatMap(({ result, receipt }) => (result && receipt ? { result, receipt } : []))
  return toPortableTrial({ task, trial, executions, evidence: await evidenceOf(store, subject) })
}

/** Without `executionId`, the last execution. */
export async function exportTrial(
  store: Store,
  idOrPrefix: string,
  { format, executionId }: { format: TrialExportFormat; executionId?: number },
): Promise<TrialExport> {
  const detail = await getTrial(store, idOrPrefix)
  const { trial, executions } = detail
  const execution = executions.at(executionId ?? -1)
  if (!execution && executionId !== undefined) {
    const count = countOf(executions.length, 'execution')
    throw new TrialbookError(
      'not_found',
      `There is no execution ${executionId}: Trial ${trial.id} has ${count}, counted from 0.`,
    )
  }
  const key = { trial_id: trial.id, execution_id: execution?.execution_id ?? 0 }
  const document = await (format === 'atif' ? atifOf : recordOf)(store, { ...detail, key, execution })
  const json = `${stringifyJson(document, 2)}\n`
  const images = (execution?.artifacts ?? [])
    .filter(
      ({ path, media_type }) =>
        media_type.startsWith('image/') && json.includes(`"path": ${stringifyJson(path)}`),
    )
    .map(({ path }) => path)
  return { key, fileName: `${exportName(trial.task, trial.id)}.${format}.json`, json, images }
}
