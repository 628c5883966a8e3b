import type { Agent } from '@/lib/contracts/agent'
import type { Environment } from '@/lib/contracts/environment'
import type { Harness, HarnessContext, Tool } from '@/lib/contracts/harness'
import type { GivenTask } from '@/lib/contracts/task'
import { agentUsageOfExecution, NO_USAGE, sumUsage, type Usage } from '@/lib/domain/spend/usage'
import { usageOfRecords } from '@/lib/domain/trial/episode'
import type { Culprit, ExecutionResult } from '@/lib/domain/trial/execution'
import { type CustomerModel, RecordedCustomer } from '../conversation/recorded-customer'
import { ConversationState } from '../conversation/state'
import { blame } from '../failure'
import { getters } from '../getters'
import { sandboxesByContext } from '../harbor/oracle'
import { programOf } from '../harnesses/command/program'
import { runProgram } from '../harnesses/command/run-program'
import { RecordedService, servicesByContext } from '../harnesses/http/recorded-service'
import type { ResolvedLimits } from '../load/resolve-eval'
import { type FetchHandler, handlingFetch } from '../models/global-fetch'
import { type Model, nameOfModel } from '../models/model'
import type { Played } from '../player'
import type { Images } from '../sandbox/images'
import type { Sandbox } from '../sandbox/sandbox'
import type { TaskSetup } from '../sandbox/task-setup'
import type { ReadyVerifier } from '../verifiers/verify'
import type { AgentClock } from './clock'
import type { Episode } from './episode'
import { ForwardedCalls } from './forwarded-calls'
import { type Ask, createAsk, harnessAgent } from './harness-agent'
import type { HarnessReport } from './harness-result'
import { nativeLoop } from './native-loop'
import { applyPrompt } from './prompt'
import { RecordedCalls } from './recorded-calls'
import { RecordedEnvironment } from './recorded-environment'
import { recordingFetch } from './recorded-fetch'
import { recordMessages } from './reported-messages'
import { type TotalsPricing, withReportedTotals } from './reported-usage'
import type { Workspace } from './workspace/workspace'

/** Everything that one execution is played from. */
export interface ExecutionInputs {
  task: GivenTask
  setup?: TaskSetup & { images: Images | null }
  environment: Environment
  tools: readonly Tool[]
  limits: ResolvedLimits
  agent: Agent
  instructions: string
  model: Model | null
  priceTotals?: TotalsPricing
  customer: CustomerModel | null
  /** What the eval's `setup` returned. */
  shared: unknown
  verifiers: readonly ReadyVerifier[]
}

/** The Agent's model, service or program, and any customer, each recording into one execution's episode. */
export class Participants {
  private readonly calls: RecordedCalls
  private readonly ask: Ask
  private readonly forwarded: ForwardedCalls
  private readonly handleFetch: FetchHandler
  private readonly customer: RecordedCustomer | null
  private readonly service: RecordedService
  private reportedUsage: HarnessReport['usage']
  private hasStarted = false

  constructor(
    private readonly inputs: ExecutionInputs,
    private readonly episode: Episode,
    clock: AgentClock,
    private readonly workspace: Workspace,
  ) {
    this.calls = new RecordedCalls(episode, clock)
    this.ask = createAsk(inputs.agent.name, inputs.model, this.calls, episode)
    this.forwarded = new ForwardedCalls(inputs.agent, this.calls)
    this.handleFetch = recordingFetch(inputs.agent, this.forwarded, clock.recording)
    this.customer = inputs.customer && new RecordedCustomer(inputs.customer, clock, episode.signal)
    this.service = new RecordedService({
      episode,
      clock,
      shared: inputs.shared,
      isConversation: inputs.customer !== null,
      modelFree: !!inputs.agent.modelFree,
      priceTotals: inputs.priceTotals,
    })
  }

  /** The native loop is our code, so a crash inside it is never the Agent's failure. */
  get agentCulprit(): Culprit {
    return this.inputs.agent.harness ? 'agent' : 'runner'
  }

  /** Whether our own code took the Agent's turns, as it does for a service too. */
  get isNative(): boolean {
    return !this.inputs.agent.harness || this.service.usage !== null
  }

  get customerArtifact(): RecordedCustomer['artifact'] | undefined {
    return this.customer?.artifact
  }

  get spend(): Pick<ExecutionResult, 'usage' | 'environment_usage'> {
    return { usage: this.agentUsage(), ...(this.customer && { environment_usage: this.customer.usage }) }
  }

  /** Who answered, for the receipt. */
  get identity(): Pick<Played['measured'], 'model' | 'service_version'> {
    const { agent } = this.inputs
    const { version } = this.service
    const { answered, firstModel } = this.calls
    const model = firstModel ?? this.inputs.model
    return {
      model: {
        requested: agent.model ? nameOfModel(agent.model) : null,
        answered: [...answered],
        endpoint: model?.endpoint ?? null,
        ...(model && { protocol: model.protocol }),
      },
      ...(version !== undefined && { service_version: version }),
    }
  }

  /** `state` is what the Environment's setup returned. */
  recordEnvironment(state: unknown, onControl: (culprit: Culprit) => void): RecordedEnvironment {
    const { customer, inputs, episode } = this
    if (customer && state instanceof ConversationState) state.ask = (messages) => customer.ask(messages)
    return new RecordedEnvironment(inputs.environment, state, episode, customer, (acting) =>
      onControl(acting ? 'environment' : this.agentCulprit),
    )
  }

  createContext(recorded: RecordedEnvironment, sandbox?: Sandbox): HarnessContext {
    const { episode, inputs, workspace } = this
    const identity = {
      name: inputs.agent.name,
      model: inputs.model?.name ?? null,
      instructions: inputs.instructions,
    }
    const environment = recorded.forHarness(inputs.tools)
    const agent = harnessAgent(identity, this.ask, this.handleFetch)
    const context = Object.defineProperties(
      { input: this.promptFrom(environment.observation), agent, environment, signal: episode.signal },
      getters({ artifactsDirectory: () => workspace.agentFolder() }),
    ) as HarnessContext
    // Only a Harness can call a service, and an entry may keep its execution in memory.
    if (inputs.agent.harness) servicesByContext.set(context, this.service)
    if (sandbox) sandboxesByContext.set(context, sandbox)
    return context
  }

  /** A command Harness also gets the episode and the workspace, which a Harness's context does not expose. */
  chooseHarness(environment: RecordedEnvironment, sandbox?: Sandbox): Harness {
    const { episode, workspace, ask, forwarded } = this
    const { agent, shared } = this.inputs
    const { harness } = agent
    this.hasStarted = true
    if (!harness) return (context) => nativeLoop(context, { isConversation: this.customer !== null, episode })
    const program = programOf(harness)
    if (!program) return (context) => handlingFetch(this.handleFetch, () => harness(context))
    const models = { agent, shared, ask, forwarded }
    return (context) => runProgram(program, { context, episode, environment, workspace, models, sandbox })
  }

  /** Waits for the model calls that the Harness left in flight, and then takes its own account of its calls. */
  async settle({ messages, usage }: HarnessReport): Promise<void> {
    await this.calls.settle()
    // What was recorded would otherwise be told twice.
    if (messages && !this.calls.firstModel && !this.service.usage) recordMessages(this.episode, messages)
    this.reportedUsage = usage
  }

  private promptFrom(observation: unknown): unknown {
    try {
      return applyPrompt(this.inputs.agent, observation)
    } catch (error) {
      throw blame('configuration', 'The Agent could not start', error)
    }
  }

  /** A service's totals stand for the calls that were reconstructed from its messages, and a Harness's for all of its. */
  private agentUsage(): Usage {
    const { agent, priceTotals } = this.inputs
    const { modelFree = false } = agent
    // An Agent that never started made no call that could have gone unseen.
    if (!this.hasStarted && !modelFree) return NO_USAGE
    const { records } = this.episode
    const reported = this.service.usage
    if (!reported && this.reportedUsage)
      return withReportedTotals(usageOfRecords(records), this.reportedUsage, priceTotals)
    const seen = usageOfRecords(
      reported || modelFree ? records.filter((record) => !record.reconstructed) : records,
    )
    if (!reported || (modelFree && reported.cost_usd === null))
      return agentUsageOfExecution(seen, { modelFree })
    return sumUsage([seen, reported])
  }
}
