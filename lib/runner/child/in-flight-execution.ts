import { EVIDENCE_ARTIFACT } from '@/lib/domain/trial/artifact'
import type { EpisodeRecord } from '@/lib/domain/trial/episode'
import type { Culprit, FailureCode } from '@/lib/domain/trial/execution'
import type { VerifierDefinition } from '@/lib/domain/job/plan'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { PhaseLog, timestamp } from '../execution/clock'
import { collectWorkspace } from '../execution/workspace/collect'
import type { WorkspaceHandle } from '../execution/workspace/workspace'
import { lostResult, scoredDespiteCrash } from '../lost-result'
import { type Assignment, CANCELLED, failedWith, type Played, type PlayStep } from '../player'
import { readEvidence } from '../verifiers/evidence'
import type { ProcessExit } from './eval-process'
import type { ExecutionMessage } from './protocol'

const BLAME: Partial<Record<Culprit, { code: FailureCode; subject: string }>> = {
  agent: { code: 'harness_failed', subject: 'The Harness' },
  environment: { code: 'environment_failed', subject: 'The Environment' },
  verifier: { code: 'verifier_failed', subject: 'A Verifier' },
}

interface InFlightOptions {
  assignment: Assignment
  model: string | null
  modelFree: boolean
  /** The Task's, in the order that they run. */
  verifiers(): VerifierDefinition[]
  endpoint: string | null
  emit(step: PlayStep): void
  onFinished(played: Played): void
}

/** The parent's view of an execution in the child: enough to finish it, with its cost, if the child is lost. */
export class InFlightExecution {
  private readonly startedAt = Date.now()
  private agentStartedAt: number | null = null
  private agentEndedAt: number | null = null
  private culprit: Culprit = 'runner'
  private workspace: WorkspaceHandle | null = null
  private storedEvidence: string | null = null
  private readonly records: EpisodeRecord[] = []
  private readonly results: VerifierResult[] = []

  constructor(private readonly options: InFlightOptions) {}

  get alone(): boolean {
    return this.options.assignment.alone
  }

  get isAgentRunning(): boolean {
    return this.agentStartedAt !== null && this.agentEndedAt === null
  }

  receive(message: ExecutionMessage): void {
    if (message.type === 'played') this.options.onFinished(message.played)
    else if (message.type === 'control') this.culprit = message.culprit
    else if (message.type === 'workspace') this.workspace = message.handle
    else if (message.type === 'verified') this.results.push(message.result)
    else this.follow(message.step)
  }

  finishAfterExit(exit: ProcessExit, { cancelled }: { cancelled: boolean }): void {
    const { records, results, options } = this
    const log = new PhaseLog()
    log.add('environment_setup', this.startedAt, this.agentStartedAt ?? Date.now())
    if (this.agentStartedAt) log.add('agent_execution', this.agentStartedAt, this.agentEndedAt ?? Date.now())
    if (this.workspace)
      for (const step of collectWorkspace(options.assignment, this.workspace)) options.emit(step)
    const answered = records.flatMap(
      (each) => (each.kind === 'model.call' && !each.error && each.model) || [],
    )
    const remaining = options.verifiers().slice(results.length)
    const unfinished = remaining.slice(0, 1)
    const evidence = this.storedEvidence === null ? undefined : readEvidence(this.storedEvidence, [])
    const scoring = this.agentEndedAt === null ? null : { results, unfinished, evidence }
    const status = cancelled ? CANCELLED : this.failure(exit)
    const lost = lostResult(status, { records, modelFree: options.modelFree, scoring })
    options.onFinished({
      result: scoredDespiteCrash(lost, remaining),
      measured: {
        model: { requested: options.model, answered: [...new Set(answered)], endpoint: options.endpoint },
        started_at: timestamp(this.startedAt),
        completed_at: timestamp(),
        phases: log.phases,
        trace_id: null,
      },
    })
  }

  private follow(step: PlayStep): void {
    if (step.type === 'append_records') this.records.push(...step.records)
    else if (step.type === 'set_status' && step.status === 'running') this.agentStartedAt = Date.now()
    else if (step.type === 'set_status') this.agentEndedAt = Date.now()
    else if (step.path === EVIDENCE_ARTIFACT) this.storedEvidence = String(step.content)
    this.options.emit(step)
  }

  private failure({ stalled, cause }: ProcessExit): ReturnType<typeof failedWith> {
    const why = cause?.replace(/\.$/, '') ?? 'it called process.exit()'
    if (!this.alone) return failedWith('interrupted', `The eval's process was lost under this Trial: ${why}.`)
    const blamed = BLAME[this.culprit]
    if (!blamed) return failedWith('internal', `The eval's process was lost again: ${why}.`)
    const code = stalled && this.culprit === 'agent' ? 'harness_timeout' : blamed.code
    return failedWith(code, `${blamed.subject} brought down the eval's process: ${why}.`)
  }
}
