import type { ModelSettings } from '@/lib/contracts/agent'
import type { Tool } from '@/lib/contracts/harness'
import { messageOf } from '@/lib/domain/errors'
import { sumUsage, type Usage, usageOfCall } from '@/lib/domain/spend/usage'
import { conversationOf } from './conversation/environment'
import { isHttpHarness } from './harnesses/http/harness'
import type { ResolvedEval } from './load/resolve-eval'
import { connectModel } from './models/connect'
import { withoutSecrets } from './models/keys'
import { askUntilAnswered, type CallLog } from './models/logged-call'
import { nameOfModel } from './models/model'
import { runHook, toolsOf } from './ready-eval'

const MESSAGES = [{ role: 'user', content: 'Reply with the word OK, and use no tool.' }]

/** How one model of an eval answered a short call. */
export interface ModelCheck {
  /** The Agent, the judge or the customer. */
  owner: string
  model: string
  simulated: boolean
  usage: Usage
  warnings: string[]
  error: string | null
}

interface Subject {
  owner: string
  settings: ModelSettings & { simulated?: boolean }
  tools?: Tool[]
}

/** An Agent's is offered the Environment's actions, since a model may refuse only those. */
function subjectsOf({ agents, verifiers, definition: { environment } }: ResolvedEval): Subject[] {
  const customer = conversationOf(environment)?.customer
  const tools = environment && toolsOf(environment)
  return [
    ...agents.flatMap(({ model, ...agent }) =>
      model && !isHttpHarness(agent.harness)
        ? { owner: agent.name, settings: { ...agent, model }, tools }
        : [],
    ),
    ...verifiers.flatMap((each) =>
      'judge' in each ? { owner: `${each.name} (judge)`, settings: each } : [],
    ),
    ...(customer ? [{ owner: 'the customer', settings: customer }] : []),
  ]
}

async function check(
  { owner, settings, tools }: Subject,
  shared: unknown,
  cancel: AbortSignal,
): Promise<ModelCheck> {
  const log: CallLog = { endpoint: null, messages: MESSAGES, calls: [] }
  const error = await connectModel(settings, shared)
    .then((model) => askUntilAnswered(model, log, cancel, { tools }))
    .then(
      () => null,
      (failure: unknown) => withoutSecrets(messageOf(failure)),
    )
  return {
    owner,
    model: nameOfModel(settings.model),
    simulated: settings.simulated ?? false,
    usage: sumUsage(log.calls.map(usageOfCall)),
    warnings: log.calls.at(-1)?.warnings ?? [],
    error,
  }
}

/** Makes one short call to each model of an eval, with its own settings. */
export async function checkModels(resolved: ResolvedEval, cancel: AbortSignal): Promise<ModelCheck[]> {
  const { definition } = resolved
  const shared = await runHook('setup', () => definition.setup?.())
  try {
    return await Promise.all(subjectsOf(resolved).map((subject) => check(subject, shared, cancel)))
  } finally {
    await runHook('teardown', () => definition.teardown?.(shared))
  }
}
