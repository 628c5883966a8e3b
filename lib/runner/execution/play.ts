import { setImmediate as nextEventLoopPass } from 'node:timers/promises'
import type { HarnessContext } from '@/lib/contracts/harness'
import type { Evidence } from '@/lib/contracts/verifier'
import { messageOf } from '@/lib/domain/errors'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { DIFF_ARTIFACT, EVIDENCE_ARTIFACT } from '@/lib/domain/trial/artifact'
import type { Culprit, ExecutionResult } from '@/lib/domain/trial/execution'
import type { MediaFiles } from '@/lib/formats/media/media-files'
import { parseJson, stringifyJson } from '@/lib/values/json'
import { blame } from '../failure'
import { programOf } from '../harnesses/command/program'
import { valueWithoutSecrets, withoutSecrets } from '../models/keys'
import { CANCELLED, failedWith, type Played, type PlayStep } from '../player'
import type { Changes } from '../sandbox/diff'
import { measuresOf, readEvidence, refuseLostState, serializeEvidence } from '../verifiers/evidence'
import { runVerifiers, type Scoring } from '../verifiers/verify'
import { AgentClock, PhaseLog, timestamp } from './clock'
import { withinSupportTime } from './deadline'
import { Episode } from './episode'
import { openExecutionMedia } from './execution-media'
import { type Ending, endingOf, type HarnessReport } from './harness-result'
import { type ExecutionInputs, Participants } from './participants'
import type { RecordedEnvironment } from './recorded-environment'
import { runHarness } from './run-harness'
import { TaskFiles } from './task-files'
import { capturingOutput, withoutCapture } from './workspace/capture'
import { collectWorkspace } from './workspace/collect'
import { Workspace, type WorkspaceHandle } from './workspace/workspace'

export interface PlayHooks {
  emit(step: PlayStep): void
  cancel: AbortSignal
  /** Reports whose code is about to run, so that the parent knows whom to blame for a crash. */
  onControl?(culprit: Culprit): void
  /** Reports where logs and files are kept, so that the parent can collect them after a crash. */
  onWorkspace?(handle: WorkspaceHandle): void
  /** Reports each Verifier's result, so that the parent can keep it and its cost after a crash. */
  onVerified?(result: VerifierResult): void
}

/** Plays one execution through its six phases, and emits its steps as they happen. */
export function playExecution(key: ExecutionKey, inputs: ExecutionInputs, hooks: PlayHooks): Promise<Played> {
  const workspace = new Workspace(hooks.onWorkspace)
  const emit = (step: PlayStep): void => withoutCapture(() => hooks.emit(step))
  return capturingOutput(workspace, () => new Execution(key, inputs, { ...hooks, emit }, workspace).play())
}

class Execution {
  private readonly log = new PhaseLog()
  private readonly media: MediaFiles
  private readonly episode: Episode
  private readonly clock: AgentClock
  private readonly participants: Participants
  private readonly files: TaskFiles
  private changes: Changes | undefined
  /** Null until the Environment's setup has returned, and so until there is something to tear down. */
  private world: { state: unknown } | null = null
  private report: HarnessReport = {}
  private ending: Ending | null = null
  private results: VerifierResult[] = []

  constructor(
    private readonly key: ExecutionKey,
    private readonly inputs: ExecutionInputs,
    private readonly hooks: PlayHooks,
    private readonly workspace: Workspace,
  ) {
    const { limits } = inputs
    this.media = openExecutionMedia(key, hooks.emit)
    this.clock = new AgentClock(limits.seconds * 1000, this.log, () => this.episode.reachLimit('max_seconds'))
    this.episode = new Episode(
      limits,
      (record) => hooks.emit({ type: 'append_records', ...key, records: [valueWithoutSecrets(record)] }),
      this.media,
      this.clock.recording,
    )
    this.files = new TaskFiles(inputs.setup, programOf(inputs.agent.harness), workspace, hooks.cancel)
    this.participants = new Participants(inputs, this.episode, this.clock, workspace)
  }

  async play(): Promise<Played> {
    const { log, participants, episode } = this
    const started_at = timestamp()
    const { status, error_code, error_message, ...stop } = await this.runPhases()
    episode.close()
    const teardownError = await log.measure('cleanup', () => this.tearDown())
    await this.collectFiles()
    const result: ExecutionResult = {
      status,
      error_code,
      error_message: error_message ?? this.report.crash ?? teardownError,
      ...(this.ending ?? endingOf(episode, this.report, { native: false })),
      ...stop,
      ...(this.changes && { diff: this.changes.diff }),
      ...participants.spend,
      // What a judge spent before a cancel stays in the spend.
      verifier_results: this.results.filter(({ usage }) => status !== 'cancelled' || usage.calls > 0),
    }
    const trace_id = this.report.trace_id ?? null
    const measured = {
      started_at,
      completed_at: timestamp(),
      ...this.clock.times,
      trace_id,
      ...participants.identity,
    }
    return valueWithoutSecrets({ result, measured })
  }

  private async runPhases(): Promise<Scoring['status']> {
    const { log } = this
    const { cancel } = this.hooks
    const stop = (): void => this.episode.stop()
    cancel.addEventListener('abort', stop)
    try {
      // The plan names the Task's files, so they are stored whatever the Agent is shown.
      this.media.extract(this.inputs.task)
      cancel.throwIfAborted()
      const environment = await log.measure('environment_setup', () => this.setUpEnvironment())
      await this.flushUnhandledRejections()
      const context = await log.measure('agent_setup', () =>
        this.participants.createContext(environment, this.files.sandbox),
      )
      const ending = await this.runAgent(context, environment)
      const evidence = await log.measure('artifact_collection', () => this.collectEvidence(ending))
      return await log.measure('scoring', () => this.score(evidence))
    } catch (error) {
      if (cancel.aborted) return CANCELLED
      const { code, message } = blame('internal', 'Trialbook failed', error)
      return failedWith(code, message)
    } finally {
      cancel.removeEventListener('abort', stop)
    }
  }

  private async setUpEnvironment(): Promise<RecordedEnvironment> {
    const { environment: definition, task } = this.inputs
    await this.files.open(this.episode.signal)
    const { sandbox } = this.files
    const state = sandbox ?? (await this.callEnvironment('setup', () => definition.setup?.(task)))
    this.world = { state }
    // The evidence would be refused anyway, but only after the Agent was paid for.
    if (!definition.snapshot && !sandbox) await this.callEnvironment('setup', () => refuseLostState(state))
    const environment = this.participants.recordEnvironment(state, (culprit) =>
      this.hooks.onControl?.(culprit),
    )
    await this.callEnvironment('reset', () => environment.reset(task))
    return environment
  }

  private async runAgent(context: HarnessContext, environment: RecordedEnvironment): Promise<Ending> {
    const { episode, clock, participants, hooks } = this
    const harness = participants.chooseHarness(environment, this.files.sandbox)
    hooks.cancel.throwIfAborted()
    this.setStatus('running', participants.agentCulprit)
    this.report = await runHarness({ harness, context, episode, environment, clock })
    await participants.settle(this.report)
    await this.flushUnhandledRejections()
    episode.close()
    hooks.cancel.throwIfAborted()
    if (episode.failure) throw episode.failure
    this.ending = endingOf(episode, this.report, { native: participants.isNative })
    return this.ending
  }

  private async recordChanges(): Promise<Changes | undefined> {
    this.changes = await this.files.readChanges()
    const artifact = { path: DIFF_ARTIFACT, role: 'output', media_type: 'text/x-diff' } as const
    const content = this.changes?.diff && withoutSecrets(this.changes.diff)
    if (content) this.hooks.emit({ type: 'add_artifact', ...this.key, ...artifact, content })
    return this.changes
  }

  private async collectEvidence(ending: Ending): Promise<Evidence> {
    const { environment } = this.inputs
    const task = this.media.extractReversibly(this.inputs.task)
    const changes = await this.recordChanges()
    const state = this.files.sandbox ? { changed: changes?.paths } : this.world?.state
    const times = { ...this.clock.times, started_at: null, completed_at: null }
    const measures = measuresOf(this.participants.spend.usage, times)
    const content = await this.callEnvironment('snapshot', async () =>
      serializeEvidence(
        task,
        { state: environment.snapshot ? await environment.snapshot(state) : state, diff: changes?.diff },
        ending,
        measures,
      ),
    )
    const artifact = { path: EVIDENCE_ARTIFACT, role: 'evidence', media_type: 'application/json' } as const
    // The Verifiers get it uncleaned, so that one can check whether a secret got out.
    const stored = stringifyJson(valueWithoutSecrets(parseJson(content)), 2)
    this.hooks.emit({ type: 'add_artifact', ...this.key, ...artifact, content: stored })
    return readEvidence(content, this.episode.records, this.media)
  }

  private async score(evidence: Evidence): Promise<Scoring['status']> {
    const { cancel } = this.hooks
    const { sandbox } = this.files
    const container = sandbox && this.inputs.setup && { sandbox, tests: this.inputs.setup.tests }
    this.setStatus('scoring', 'verifier')
    const { results, status } = await runVerifiers(
      this.inputs.verifiers,
      evidence,
      { cancel, media: this.media, container },
      (result, log) => {
        if (log) this.hooks.emit({ type: 'add_artifact', ...this.key, ...log })
        this.hooks.onVerified?.(valueWithoutSecrets(result))
      },
    )
    this.results = results
    cancel.throwIfAborted()
    return status
  }

  /** Comes last, so that the logs hold what the Verifiers and the teardown printed too. */
  private async collectFiles(): Promise<void> {
    const { customerArtifact } = this.participants
    if (customerArtifact) this.hooks.emit({ type: 'add_artifact', ...this.key, ...customerArtifact })
    const handle = this.workspace.close()
    if (!handle) return
    const steps = await this.log.measure('artifact_collection', () => collectWorkspace(this.key, handle))
    for (const step of steps) this.hooks.emit(step)
  }

  /** A teardown that fails is reported, but takes nothing from a result that is already in. */
  private async tearDown(): Promise<string | null> {
    await this.files.sandbox?.container.remove()
    if (!this.world) return null
    this.hooks.onControl?.('environment')
    try {
      await withinSupportTime(this.inputs.environment.teardown?.(this.world.state))
      return null
    } catch (error) {
      return `The Environment's teardown failed: ${messageOf(error)}`
    }
  }

  private async callEnvironment<Result>(part: string, work: () => Result | Promise<Result>): Promise<Result> {
    this.hooks.onControl?.('environment')
    try {
      return await withinSupportTime(work(), this.hooks.cancel)
    } catch (error) {
      throw blame('environment_failed', `The Environment's ${part} failed`, error)
    }
  }

  /** Lets an unhandled rejection crash the process now, while the code that caused it is still the one blamed. */
  private async flushUnhandledRejections(): Promise<void> {
    if (this.hooks.onControl) await nextEventLoopPass()
  }

  private setStatus(status: 'running' | 'scoring', culprit: Culprit): void {
    this.hooks.emit({ type: 'set_status', ...this.key, status, at: timestamp() })
    this.hooks.onControl?.(culprit)
  }
}
