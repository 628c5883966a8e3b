import { pinTask } from '@/lib/domain/job/pins'
import type { AgentPlan, HeadlineFigure, TaskPlan, VerifierDefinition } from '@/lib/domain/job/plan'
import { digestOfValue } from '@/lib/values/hash'
import { toText } from '@/lib/values/json'
import type { Report, Trial } from './documents'
import type { Finding } from './evaluations'

const PASS_RULE =
  'RubyLLM gives the share of Trials that passed everything. Errors and Trials that were only measured or not assessed count as not passed, and there is no partial credit.'

/** A report does not name what it tested. Where its evidence names one model only, that stands for it. */
export function planAgent(models: ReadonlySet<string>, fallback: string): AgentPlan {
  const [model = null] = models.size === 1 ? models : []
  const unknown = { harness: null, version: null, content_hash: null, harness_hash: null }
  return { name: model ?? fallback, model, ...unknown, simulated: false }
}

/** A Trial that broke lacks some, and an evaluation without a value does not tell its scale. */
export function planVerifiers(findings: readonly Finding[]): VerifierDefinition[] {
  const byName = new Map<string, VerifierDefinition>()
  for (const { verifier, result } of findings) {
    if (!byName.has(verifier.name) || result.score !== null) byName.set(verifier.name, verifier)
  }
  return [...byName.values()]
}

export function planTask(
  { name, inputs, expected_output: expected, metadata }: Trial['case'],
  findings: readonly Finding[],
  { definitions }: Report,
): TaskPlan {
  return {
    name,
    tags: [],
    instructions: toText(inputs, 2) || null,
    input: inputs,
    ...(expected !== undefined && { expected }),
    metadata,
    verifiers: planVerifiers(findings).map((verifier) => verifier.name),
    pin: pinTask({
      data: digestOfValue({ rubyllm: { name, inputs, expected } }),
      environment: null,
      verifiers: definitions && digestOfValue(definitions),
    }),
  }
}

export function headlineOf({ pass_rate, cost }: Report, agent: string): HeadlineFigure[] {
  const figures = [
    ['Pass rate', pass_rate, 'score', PASS_RULE],
    ['Cost in USD', cost?.total ?? null, null, "RubyLLM's total includes the graders."],
  ] as const
  return figures.flatMap(([label, value, figure, rule]) =>
    value === null ? [] : [{ label, value, agent, figure, rule }],
  )
}
