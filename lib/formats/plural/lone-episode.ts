import { basename, parse } from 'node:path'
import { pinBenchmark, pinTask } from '@/lib/domain/job/pins'
import type { AgentPlan, JobPlan, TaskPlan } from '@/lib/domain/job/plan'
import { EPISODE_ARTIFACT } from '@/lib/domain/trial/artifact'
import { type EpisodeRecord, totalStepReward } from '@/lib/domain/trial/episode'
import type { ExecutionResult } from '@/lib/domain/trial/execution'
import { UNREPORTED_RESULT } from '@/lib/domain/trial/unreported-result'
import { deriveId, digestOfValue } from '@/lib/values/hash'
import { toText } from '@/lib/values/json'
import { invalidAt } from '../files/parse'
import { executionSteps, finalReply } from '../import/execution-steps'
import { fileArtifact } from '../import/file-artifact'
import type { ImportedRun, ImportFormat, SourceFile, Warn } from '../import/import-format'
import { KeyMask } from '../import/key-mask'
import { looksLikeEpisode, readEpisode, turnsOf, usageOfEpisode } from './episode'
import { FINISH_KIND } from './episode-row'

/** Only what the last record says itself: a limit that was reached leaves no trace in an episode. */
function endingOf(records: readonly EpisodeRecord[]): Partial<ExecutionResult> {
  const last = records.at(-1)
  if (last?.kind !== 'environment.step') return {}
  if (last.source_kind === FINISH_KIND) return { stop_reason: 'agent_finished', output: last.summary ?? null }
  const { terminated, truncated } = last
  const stop_reason = terminated ? 'environment_terminated' : truncated ? 'environment_truncated' : null
  return { stop_reason, terminated, truncated }
}

function planTask(name: string, records: readonly EpisodeRecord[]): TaskPlan {
  const request = records.find((record) => record.kind === 'model.call')?.messages
  const instructions = toText(request?.find(({ role }) => role === 'user')?.content) || null
  const start = records.find((record) => record.kind === 'environment.reset')?.observation ?? null
  const data = digestOfValue({
    episode: instructions === null && start === null ? records : [instructions, start],
  })
  return {
    name,
    tags: [],
    instructions,
    verifiers: [],
    pin: pinTask({ data, environment: null, verifiers: null }),
  }
}

function planAgent(records: readonly EpisodeRecord[]): AgentPlan {
  const model = records.find((record) => record.kind === 'model.call')?.model || null
  const unknown = { harness: null, version: null, content_hash: null, harness_hash: null }
  return { name: model ?? 'unknown', model, ...unknown, simulated: false }
}

function readLoneEpisode({ folder, path }: SourceFile, warn: Warn): ImportedRun {
  const episode = readEpisode(folder, path, warn)
  const { records } = episode
  if (records.length === 0) throw invalidAt(folder.placeOf(path), 'it has no record that can be read.')
  const source = basename(path)
  const task = planTask(parse(path).name, records)
  const agent = planAgent(records)
  const started_at = records.find((record) => record.started_at)?.started_at ?? null
  const completed_at = records.findLast((record) => record.ended_at)?.ended_at ?? null
  const job: JobPlan = {
    id: deriveId('job', { episode: records }),
    name: source === EPISODE_ARTIFACT && agent.model ? `Episode of ${agent.model}` : task.name,
    tags: [],
    created_at: started_at,
    origin: { kind: 'import', format: 'Plural episode', source, headline: [] },
    link: null,
    benchmark: { name: task.name, content_hash: pinBenchmark([task.pin.content_hash]) },
    agents: [agent],
    verifiers: [],
    attempts: 1,
  }
  const trial = { id: deriveId('trl', { job: job.id }), agent: agent.name, task: task.name, attempt: 1 }
  const result = {
    ...UNREPORTED_RESULT,
    turns: turnsOf(episode),
    step_reward_total: totalStepReward(records),
    output: finalReply(records),
    usage: usageOfEpisode(episode),
    ...endingOf(records),
  }
  const artifacts = [fileArtifact(folder, { path, role: 'original', mask: new KeyMask() })]
  const execution = { records, artifacts, result, started_at, completed_at }
  return {
    job,
    steps: [
      { type: 'plan_trials', tasks: [task], trials: [trial] },
      ...executionSteps({ job, agent, task, trial, executionId: 0 }, execution),
    ],
    ending: 'completed',
    finishedAt: completed_at,
  }
}

export const episodeFormat: ImportFormat = {
  lookedFor: 'an episode.jsonl: lines of plural.episode/v1 records',
  matchFile: (file) => (looksLikeEpisode(file.head) ? (warn) => readLoneEpisode(file, warn) : null),
}
