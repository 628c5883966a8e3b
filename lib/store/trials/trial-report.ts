import { existsSync } from 'node:fs'
import type { ExecutionKey } from '@/lib/domain/recorder'
import { standingReviews } from '@/lib/domain/reviews/review'
import type { Artifact } from '@/lib/domain/trial/artifact'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import { type Trajectory, trajectoryOf } from '@/lib/domain/trial/trajectory'
import { findArtifactFiles } from '@/lib/formats/job-folder/artifact-files'
import { reportResult, reportTrial } from '@/lib/results/report'
import type { ExecutionReport, FullTrialReport } from '@/lib/results/schemas/trial'
import { jobDirectory } from '@/lib/system/settings'
import { parseJson } from '@/lib/values/json'
import { locateBlob } from '../small-blobs'
import type { Store } from '../store'
import { type ExecutionDetail, getTrial, getTrialForViewer } from './get-trial'
import type { StoredTrial } from './trial-row'
import { loadBodies } from '../episodes/read-records'

type Locate = (key: ExecutionKey, artifact: Artifact) => string | Promise<string>

function locateOnDisk(store: Store, jobId: string, key: ExecutionKey): Locate {
  const files = findArtifactFiles(jobDirectory(store.home, jobId), key)
  return (_key, { path, sha256 }) => {
    const file = files.get(path)
    return file && existsSync(file) ? file : locateBlob(store, sha256)
  }
}

async function reportExecution(
  store: Store,
  trial: StoredTrial,
  execution: ExecutionDetail,
  locate?: Locate,
): Promise<ExecutionReport> {
  const { execution_id, status, selected, result, receipt } = execution
  const key = { trial_id: trial.id, execution_id }
  const pathOf = locate ?? locateOnDisk(store, trial.job_id, key)
  return {
    execution_id,
    status,
    ...(execution_id < trial.superseded && { superseded: true }),
    selected,
    error_code: result?.error_code ?? null,
    error_message: result?.error_message ?? null,
    usage: result?.usage ?? null,
    phases: receipt?.phases ?? [],
    ...(result?.metadata && { metadata: result.metadata }),
    artifacts: await Promise.all(
      execution.artifacts.map(async (artifact) => ({
        name: artifact.path,
        ...artifact,
        path: await pathOf(key, artifact),
      })),
    ),
    receipt,
  }
}

export async function getTrialReport(
  store: Store,
  idOrPrefix: string,
  viewer: string | null = null,
  locate?: Locate,
): Promise<FullTrialReport> {
  const detail = await getTrialForViewer(store, idOrPrefix, viewer)
  const { trial, job, agent, task, executions, audits, reviews, withheld_reviews } = detail
  const current = standingReviews(reviews)
  const { result, receipt } = executions.find((execution) => execution.selected) ?? {}
  return {
    ...reportTrial(job.id, trial),
    simulated: agent.simulated,
    ...(job.plan.customer && { customer: job.plan.customer }),
    interrupted: job.interrupted,
    score_range: job.score_range,
    input: task.input ?? task.instructions,
    expected: task.expected ?? null,
    output: result?.output ?? null,
    diff: result?.diff,
    trace_id: receipt?.trace_id ?? null,
    verifiers: (result?.verifier_results ?? []).map(reportResult),
    audits: audits.map((each) => reportResult(each.result)),
    reviews: reviews.map((review) => ({ ...review, superseded: !current.includes(review) })),
    withheld_reviews,
    ...detail.annotations,
    executions: await Promise.all(executions.map((each) => reportExecution(store, trial, each, locate))),
  }
}

/** Of the Trial's latest execution. A Trial that has not started has no events. */
export async function getTrialTrajectory(store: Store, idOrPrefix: string): Promise<Trajectory> {
  const { trial, executions } = await getTrial(store, idOrPrefix)
  const { execution_id = 0, record_count = 0 } = executions.at(-1) ?? {}
  const bodies = await loadBodies(store, { trial_id: trial.id, execution_id }, { from: 1, to: record_count })
  return trajectoryOf(bodies.map((body) => parseJson(body) as EpisodeRecord))
}
