import { basename } from 'node:path'
import { pinBenchmark, pinTask } from '@/lib/domain/job/pins'
import type { AgentPlan, JobPlan, TaskPlan, TrialPlan } from '@/lib/domain/job/plan'
import { countOf, oneLine } from '@/lib/values/format'
import { digestOfValue } from '@/lib/values/hash'
import type { SourceFile } from '../import/import-format'
import { importedAgent, UNNAMED_AGENT } from '../import/imported-agent'
import { instructionsOf } from '../import/instructions'
import type { ReadTranscript } from './read-transcript'

const NAME_LENGTH = 60
const FACT_LENGTH = 200
/** Names of files and folders that every run has, and of temporary folders. */
const TELLS_NOTHING =
  /^((atif[-_.]?)?traj(ectory)?|transcript|messages|conversation|chat|outputs?|runs?|agent|logs?|tmp|downloads)(\.|$)|^trialbook-|@.*@|^\d*$/i

/** Only what planning needs of an attempt, so that a whole file fits in memory. */
interface Planned {
  place: string
  digest: string
  format: string
  startedAt: string | null
  hasEnded: boolean
  agent: AgentPlan
  task: TaskPlan
  trial: Omit<TrialPlan, 'id'>
}

interface PlannedSource {
  place: string
  /** A digest. */
  identity: string
  isWholeFile: boolean
}

function stemOf(path: string): string {
  return basename(path).replace(/(?<=.)(\.traj|\.atif)?(\.(jsonl?|ndjson|traj))$/i, '')
}

function agentOf({ agent, records }: ReadTranscript): AgentPlan {
  const calls = records.filter((record) => record.kind === 'model.call')
  const model = agent.model ?? calls.find(({ model, parent }) => model && !parent)?.model
  const brief = (fact?: string | null): string | null => (fact ? oneLine(fact, FACT_LENGTH) : null)
  return importedAgent({ model: brief(model), harness: brief(agent.harness), version: agent.version })
}

/** Makes attempts at the same instructions one Task, and gives every Task a name of its own. */
export class TranscriptPlanner {
  readonly planned: Planned[] = []
  private readonly tasks = new Map<string, TaskPlan>()
  private readonly counts = new Map<string, number>()

  constructor(private readonly file: SourceFile) {}

  add(transcript: ReadTranscript, source: PlannedSource): void {
    const { place, identity } = source
    const agent = agentOf(transcript)
    const task = this.taskOf(transcript, source)
    const attempt = this.count('attempt', agent.name, task.name)
    this.planned.push({
      place,
      digest: digestOfValue([identity, this.count('copy', identity)]),
      format: transcript.format,
      startedAt: transcript.records.find(({ started_at }) => started_at)?.started_at ?? null,
      hasEnded: transcript.ending !== null,
      agent,
      task,
      trial: { agent: agent.name, task: task.name, attempt },
    })
  }

  get taskPlans(): TaskPlan[] {
    return [...this.tasks.values()]
  }

  planJob(id: string, first: Planned): JobPlan {
    const agents = [...new Map(this.planned.map(({ agent }) => [agent.name, agent])).values()]
    const subject = this.planned.length === 1 ? first.task.name : stemOf(this.file.path)
    const players = agents.length === 1 ? first.agent.name : countOf(agents.length, 'Agent')
    return {
      id,
      name: players === UNNAMED_AGENT ? subject : `${players} on ${subject}`.slice(0, 500),
      tags: [],
      created_at: first.startedAt,
      origin: { kind: 'import', format: first.format, source: basename(this.file.path), headline: [] },
      link: null,
      benchmark: {
        name: subject,
        content_hash: pinBenchmark(this.taskPlans.map(({ pin }) => pin.content_hash)),
      },
      agents,
      verifiers: [],
      attempts: this.planned.reduce((most, { trial }) => Math.max(most, trial.attempt), 1),
    }
  }

  private taskOf(transcript: ReadTranscript, { identity, isWholeFile }: PlannedSource): TaskPlan {
    const instructions = transcript.instructions ?? instructionsOf(transcript.records)
    const given = transcript.taskName?.trim() || null
    const data = digestOfValue({ name: given, instructions: instructions ?? given ?? identity })
    const known = this.tasks.get(data)
    if (known) return known
    const stem = stemOf(this.file.path)
    const byFile = isWholeFile
      ? [stem, this.file.folder.name].find((name) => !TELLS_NOTHING.test(name))
      : null
    const wanted =
      oneLine(given ?? byFile ?? '', FACT_LENGTH) || oneLine(instructions ?? '', NAME_LENGTH) || stem
    let name = wanted
    while (this.count('name', name) > 1) name = `${wanted} (${this.count('repeat', wanted) + 1})`
    const pin = pinTask({ data, environment: null, verifiers: null })
    const task = { name, tags: [], instructions, verifiers: [], pin }
    this.tasks.set(data, task)
    return task
  }

  /** How often it has been called with these words, this time included. */
  private count(...words: string[]): number {
    const key = JSON.stringify(words)
    const count = (this.counts.get(key) ?? 0) + 1
    this.counts.set(key, count)
    return count
  }
}
