import { pinBenchmark } from '@/lib/domain/job/pins'
import type { HeadlineFigure, JobPlan, TaskPlan } from '@/lib/domain/job/plan'
import type { Step } from '@/lib/domain/recorder'
import { groupBy } from '@/lib/results/group'
import { digestOfValue } from '@/lib/values/hash'
import { mapByName } from '@/lib/values/iterables'
import { executionSteps } from '../import/execution-steps'
import { identifyByContent, type RunIds } from '../import/identity-by-content'
import type { ImportedRun } from '../import/import-format'
import { KeyMask } from '../import/key-mask'
import { asMetadata, sharedFields } from '../import/metadata'
import type { Trace } from './span'
import { readTrace, type TraceTrial } from './trial'

export const JSON_FILE = /\.(jsonl?|ndjson)$/i

interface TraceSource {
  format: string
  /** The name of the file or folder. */
  source: string
  headline: HeadlineFigure[]
}

/** Only what planning needs of a trace. Its Task is without its input. */
export interface SurveyedTrace extends Omit<TraceTrial, 'execution'>, Pick<Trace, 'id' | 'metadata'> {
  startedAt: string | null
  /** Reads it again. */
  load(): Trace
}

/** Reads one trace from its source. With no mask, it is not searched for keys. */
export type LoadTrace = (mask: KeyMask | null) => Trace

/** Most traces need no second search for keys. Made apart, so that it does not hold on to the first reading. */
function reloader(read: LoadTrace, hasKeys: boolean): () => Trace {
  return () => read(hasKeys ? new KeyMask() : null)
}

export function surveyTrace(trace: Trace, read: LoadTrace, hasKeys: boolean): SurveyedTrace {
  const { agent, task, verifiers, execution } = readTrace(trace)
  const { id, metadata } = trace
  const startedAt = execution.started_at ?? null
  return {
    id,
    metadata,
    agent,
    task: { ...task, input: undefined },
    verifiers,
    startedAt,
    load: reloader(read, hasKeys),
  }
}

/** A Task has the tags and the Verifiers of all its traces. */
function joinTasks(trials: readonly SurveyedTrace[]): Map<string, TaskPlan> {
  const joined = [
    ...groupBy(
      trials.map(({ task }) => task),
      ({ name }) => name,
    ).values(),
  ].map((own) => ({
    ...own[0]!,
    tags: [...new Set(own.flatMap(({ tags }) => tags))],
    verifiers: [...new Set(own.flatMap(({ verifiers }) => verifiers))].sort(),
  }))
  return mapByName(joined)
}

/** One Job of all these traces, the earliest first. */
export function runOfTraces(
  traces: readonly SurveyedTrace[],
  { format, source, headline }: TraceSource,
): ImportedRun {
  const startOf = ({ startedAt }: SurveyedTrace): number => Date.parse(startedAt ?? '') || 0
  const read = traces
    .map((trace) => ({ ...trace, digest: digestOfValue([format, trace.id]) }))
    .sort((a, b) => startOf(a) - startOf(b) || (a.digest < b.digest ? -1 : 1))
  const tasks = joinTasks(read)
  const repeats = groupBy(read, ({ agent, task }) => JSON.stringify([agent.name, task.name]))
  const attempts = new Map(
    [...repeats.values()].flatMap((own) => own.map((each, index) => [each, index + 1])),
  )
  const name = source.replace(JSON_FILE, '') || source

  function planJob(id: string): JobPlan {
    return {
      id,
      name,
      tags: [],
      created_at: read[0]?.startedAt ?? null,
      origin: {
        kind: 'import',
        format,
        source,
        headline,
        ...asMetadata(sharedFields(traces.map(({ metadata }) => metadata))),
      },
      link: null,
      benchmark: { name, content_hash: pinBenchmark([...tasks.values()].map(({ pin }) => pin.content_hash)) },
      agents: [...mapByName(read.map(({ agent }) => agent)).values()],
      verifiers: [...mapByName(read.flatMap(({ verifiers }) => verifiers)).values()],
      attempts: [...repeats.values()].reduce((most, { length }) => Math.max(most, length), 1),
    }
  }

  function* steps(job: JobPlan, { trialOf }: RunIds): Generator<Step> {
    for (const each of read) {
      const { agent, digest, load } = each
      const { task: own, execution } = readTrace(load())
      const task = { ...tasks.get(each.task.name)!, input: own.input }
      const trial = { id: trialOf(digest), agent: agent.name, task: task.name, attempt: attempts.get(each)! }
      yield { type: 'plan_trials', tasks: [task], trials: [trial] }
      yield* executionSteps({ job, agent, task, trial, executionId: 0 }, execution)
    }
  }

  const digests = read.map(({ digest }) => digest)
  const build = (ids: RunIds): ImportedRun => {
    const job = planJob(ids.job)
    return { job, steps: steps(job, ids), ending: 'completed', finishedAt: null }
  }
  return identifyByContent(digests, build)
}
