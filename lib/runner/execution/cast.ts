import { usageOfRecords } from '@/lib/domain/trial/episode'
import type { Culprit, ExecutionResult } from '@/lib/domain/trial/execution'
import { agentUsageOfExecution, sumUsage, type Usage } from '@/lib/domain/spend/usage'
import type { Harness, HarnessContext } from '@/lib/sdk/harness'
import { RecordedCustomer } from '../conversation/recorded-customer'
import { Talk } from '../conversation/talk'
import { programOf } from '../harnesses/command/program'
import { runProgram } from '../harnesses/command/run-program'
import { RecordedService, servicesByContext } from '../harnesses/http/recorded-service'
import type { Played } from '../player'
import type { AgentClock } from './clock'
import type { Episode } from './episode'
import { askerOf, harnessAgent } from './harness-agent'
import { nativeLoop } from './native-loop'
import { RecordedEnvironment } from './recorded-environment'
import { RecordedModel } from './recorded-model'
import type { Scene } from './scene'
import type { Workspace } from './workspace/workspace'

/** Who takes part in one execution, each wired to its episode: the Agent's model, service or program, and any customer. */
export class Cast {
  private readonly model: RecordedModel | null
  private readonly customer: RecordedCustomer | null
  private readonly service: RecordedService

  constructor(
    private readonly scene: Scene,
    private readonly episode: Episode,
    clock: AgentClock,
    private readonly workspace: Workspace,
  ) {
    this.model = scene.model && new RecordedModel(scene.model, episode, clock)
    this.customer = scene.customer && new RecordedCustomer(scene.customer, clock, episode.signal)
    this.service = new RecordedService({
      episode,
      clock,
      shared: scene.shared,
      isConversation: scene.customer !== null,
      modelFree: !!scene.agent.modelFree,
      priceReply: scene.priceReply,
    })
  }

  /** The native loop is our code, so a breakdown inside it is never the Agent's failure. */
  get agentSide(): Culprit {
    return this.scene.agent.harness ? 'agent' : 'runner'
  }

  /** Whether our own code took the Agent's turns, as it does for a service too. */
  get isNative(): boolean {
    return !this.scene.agent.harness || this.service.usage !== null
  }

  get customerArtifact(): RecordedCustomer['artifact'] | undefined {
    return this.customer?.artifact
  }

  get spend(): Pick<ExecutionResult, 'usage' | 'environment_usage'> {
    return { usage: this.agentUsage(), ...(this.customer && { environment_usage: this.customer.usage }) }
  }

  /** Who answered, for the receipt. */
  get identity(): Pick<Played['measured'], 'model' | 'service_version'> {
    const { agent, model } = this.scene
    const { version } = this.service
    const answered = [...(this.model?.answered ?? [])]
    return {
      model: { requested: agent.model ?? null, answered, endpoint: model?.endpoint ?? null },
      ...(version !== undefined && { service_version: version }),
    }
  }

  /** `state` is what the Environment's setup returned. */
  recordEnvironment(state: unknown, onControl: (holder: Culprit) => void): RecordedEnvironment {
    const { customer, scene, episode } = this
    if (customer && state instanceof Talk) state.ask = (messages) => customer.ask(messages)
    return new RecordedEnvironment(scene.environment, state, episode, customer, (acting) =>
      onControl(acting ? 'environment' : this.agentSide),
    )
  }

  contextIn(recorded: RecordedEnvironment): HarnessContext {
    const { model, episode, scene, workspace } = this
    const identity = {
      name: scene.agent.name,
      model: scene.model?.name ?? null,
      instructions: scene.instructions,
    }
    const environment = recorded.forHarness(scene.tools)
    const context = {
      input: environment.observation,
      agent: harnessAgent(identity, model, episode),
      environment,
      signal: episode.signal,
      get artifactsDirectory() {
        return workspace.agentFolder()
      },
    }
    servicesByContext.set(context, this.service)
    return context
  }

  /** A program needs more of the execution than a Harness is given. */
  harnessIn(environment: RecordedEnvironment): Harness {
    const { episode, workspace, model } = this
    const { name, harness } = this.scene.agent
    if (!harness) return (context) => nativeLoop(context, { isConversation: this.customer !== null, episode })
    const program = programOf(harness)
    if (!program) return harness
    const ask = askerOf(name, model, episode)
    return (context) => runProgram(program, { context, episode, environment, workspace, ask })
  }

  /** Waits for the model calls that the Harness left in flight. */
  async settle(): Promise<void> {
    await this.model?.settle()
  }

  /** A service's totals stand for the calls that were reconstructed from its messages. */
  private agentUsage(): Usage {
    const { modelFree = false } = this.scene.agent
    const reported = this.service.usage
    const seen = usageOfRecords(this.episode.records.filter((record) => !record.reconstructed))
    if (!reported || (modelFree && reported.cost_usd === null))
      return agentUsageOfExecution(seen, { modelFree })
    return sumUsage([seen, reported])
  }
}
