import { basename } from 'node:path'
import { pinBenchmark, pinTask } from '@/lib/domain/job/pins'
import type { AgentPlan, JobPlan, TaskPlan, TrialPlan } from '@/lib/domain/job/plan'
import { countOf } from '@/lib/values/format'
import { digestOfValue } from '@/lib/values/hash'
import { DistinctNames } from '../import/distinct-names'
import { importedAgent, UNNAMED_AGENT } from '../import/imported-agent'
import { instructionsOf } from '../import/instructions'
import { maskedLine } from '../import/key-mask'
import { asMetadata, sharedFields, tagsOf } from '../import/metadata'
import type { TranscriptDocument } from './documents'
import type { ReadTranscript } from './read-transcript'

const NAME_LENGTH = 60
const FACT_LENGTH = 200
/** Without the marks of a heading. */
const FIRST_LINE = /[^\s#].*/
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

/** What tells the attempt from any other. */
export function identityOf({ identity }: ReadTranscript, { data }: TranscriptDocument): string {
  return digestOfValue(identity ?? data)
}

export function startOf({ startedAt, records }: ReadTranscript): string | null {
  return startedAt ?? records.find(({ started_at }) => started_at)?.started_at ?? null
}

export function stemOf(path: string): string {
  return basename(path).replace(/(?<=.)(\.traj|\.atif)?(\.(jsonl?|ndjson|traj))$/i, '')
}

export function agentOf({ agent, records }: ReadTranscript): AgentPlan {
  const calls = records.filter((record) => record.kind === 'model.call')
  const model = agent.model ?? calls.find(({ model, parent }) => model && !parent)?.model
  const brief = (fact?: string | null): string | null => (fact ? maskedLine(fact, FACT_LENGTH) : null)
  return importedAgent({ model: brief(model), harness: brief(agent.harness), version: agent.version })
}

function describedBy(fields: Record<string, unknown>): Pick<TaskPlan, 'tags' | 'metadata'> {
  const { metadata } = asMetadata(fields)
  return { tags: tagsOf(metadata ?? {}), metadata }
}

/** Makes attempts at the same instructions one Task, and gives every Task a name of its own. */
export class TranscriptPlanner {
  readonly planned: Planned[] = []
  private readonly tasks = new Map<string, TaskPlan>()
  private readonly names = new DistinctNames()
  private readonly counts = new Map<string, number>()

  /** `source` is the name of the file, or of the folder. */
  constructor(private readonly source: string) {}

  add(transcript: ReadTranscript, document: TranscriptDocument): void {
    const identity = identityOf(transcript, document)
    const agent = agentOf(transcript)
    const task = this.taskOf(transcript, document, identity)
    const attempt = this.count('attempt', agent.name, task.name)
    this.planned.push({
      place: document.place,
      digest: digestOfValue([identity, this.count('copy', identity)]),
      format: transcript.format,
      startedAt: startOf(transcript),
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
    const subject = this.planned.length === 1 ? first.task.name : stemOf(this.source)
    const players = agents.length === 1 ? first.agent.name : countOf(agents.length, 'Agent')
    return {
      id,
      name: players === UNNAMED_AGENT ? subject : `${players} on ${subject}`.slice(0, 500),
      tags: [],
      created_at: first.startedAt,
      origin: { kind: 'import', format: first.format, source: this.source, headline: [] },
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

  private taskOf(
    transcript: ReadTranscript,
    { file, isWholeFile }: TranscriptDocument,
    identity: string,
  ): TaskPlan {
    const instructions = transcript.instructions ?? instructionsOf(transcript.records)
    const given = transcript.taskName?.trim() || null
    const data = digestOfValue({ name: given, instructions: instructions ?? given ?? identity })
    const known = this.tasks.get(data)
    // What differs from one attempt to the next is not the Task's.
    if (known)
      return Object.assign(
        known,
        describedBy(sharedFields([known.metadata ?? {}, transcript.taskMetadata ?? {}])),
      )
    const stem = stemOf(file.path)
    const byFile = isWholeFile ? [stem, file.folder.name].find((name) => !TELLS_NOTHING.test(name)) : null
    // A session's file is named by an id.
    const title = transcript.isSession
      ? maskedLine(FIRST_LINE.exec(instructions ?? '')?.[0] ?? '', NAME_LENGTH)
      : byFile
    const wanted =
      maskedLine(given ?? title ?? '', FACT_LENGTH) || maskedLine(instructions ?? '', NAME_LENGTH) || stem
    const name = this.names.take(wanted)
    const pin = pinTask({ data, environment: null, verifiers: null })
    const task = { name, ...describedBy(transcript.taskMetadata ?? {}), instructions, verifiers: [], pin }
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
