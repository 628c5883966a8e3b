import { digestOfValue } from '@/lib/domain/values/hash'
import type { VerifierDefinition } from '@/lib/domain/job/plan'
import type { Judge, Verifier } from '@/lib/sdk/verifier'
import { BRIEF_VERSION } from './brief'

/** Digests of code, worked out only when asked for. */
interface Sources {
  own(): string
  setup(): string
}

type Nature = Pick<
  VerifierDefinition,
  'kind' | 'instructions' | 'model' | 'simulated' | 'reviews_required'
> & { code: unknown }

/** As with an Agent, an endpoint's address stays out of the pin, but the code that starts one is in it. */
function natureOfJudge(judge: Judge, sources: Sources): Nature {
  const { model, simulated = false, temperature, maxOutputTokens, extraBody } = judge
  const server = typeof judge.endpoint === 'function' ? sources.setup() : undefined
  const code = { brief: BRIEF_VERSION, temperature, maxOutputTokens, extraBody, server }
  return { kind: 'agent', instructions: judge.judge, model, simulated, code }
}

function natureOf(verifier: Verifier, sources: Sources): Nature {
  if ('human' in verifier) {
    const { human: instructions, reviewers = 1 } = verifier
    return { kind: 'human', instructions, ...(reviewers > 1 && { reviews_required: reviewers }), code: null }
  }
  if ('judge' in verifier) return natureOfJudge(verifier, sources)
  return { kind: 'check' in verifier ? 'deterministic' : 'assertion', instructions: '', code: sources.own() }
}

/** A Verifier as its Job's plan holds it, with its pin. */
export function defineVerifier(verifier: Verifier, sources: Sources): VerifierDefinition {
  const { code, ...nature } = natureOf(verifier, sources)
  const criteria = ('criteria' in verifier && verifier.criteria) || []
  const settings = {
    name: verifier.name,
    ...nature,
    weight: verifier.weight ?? 1,
    minimum: verifier.minimum ?? null,
    criteria: criteria.map(({ name, description, weight = 1, range = [0, 1] }) => ({
      name,
      description,
      weight,
      min_score: range[0],
      max_score: range[1],
    })),
  }
  const definition = { ...settings, content_hash: digestOfValue({ ...settings, code }) }
  if (!('judge' in verifier)) return definition
  return { ...definition, grading_hash: digestOfValue({ ...nature, criteria: settings.criteria, code }) }
}
