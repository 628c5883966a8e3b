import type { JSONObject, SharedV3Warning } from '@ai-sdk/provider'
import type { ReasoningLevel } from '@/lib/contracts/harness'

/** Whose options a model reads. */
export type OptionsFamily = 'openai' | 'anthropic' | 'google'

interface Translation {
  options: JSONObject
  /** The nearest level that the model has, where it lacks the one asked for. */
  instead?: ReasoningLevel
}

/** For models that take a number of tokens and no level. The largest is the most that all of them accept. */
const BUDGETS: Record<Exclude<ReasoningLevel, 'none'>, number> = {
  minimal: 1024,
  low: 2048,
  medium: 8192,
  high: 16_384,
  xhigh: 24_576,
  max: 24_576,
}

/** Claude 4.6 and later think adaptively. */
const CLAUDE_WITH_BUDGET = /claude-(3|(sonnet|opus|haiku)-4(-[0-5])?(-\d{8}|@|-latest|$))/

function forAnthropic(level: ReasoningLevel, modelId: string): Translation {
  if (level === 'none') return { options: { thinking: { type: 'disabled' } } }
  if (CLAUDE_WITH_BUDGET.test(modelId) || !modelId.includes('claude-'))
    return { options: { thinking: { type: 'enabled', budgetTokens: BUDGETS[level] } } }
  const instead =
    level === 'minimal' ? 'low' : level === 'xhigh' && modelId.includes('-4-6') ? 'high' : undefined
  return {
    options: { thinking: { type: 'adaptive', display: 'summarized' }, effort: instead ?? level },
    instead,
  }
}

function forGoogle(level: ReasoningLevel, modelId: string): Translation {
  // A Pro model always thinks, and has no level below `low`.
  const least = modelId.includes('-pro') ? 'low' : 'minimal'
  if (modelId.includes('gemini-2')) {
    const instead = level === 'none' && least === 'low' ? 'minimal' : undefined
    const sent = instead ?? level
    const thinkingBudget = sent === 'none' ? 0 : BUDGETS[sent]
    return { options: { thinkingConfig: { thinkingBudget, includeThoughts: thinkingBudget > 0 } }, instead }
  }
  const nearest: Partial<Record<ReasoningLevel, ReasoningLevel>> = {
    none: least,
    minimal: least,
    xhigh: 'high',
    max: 'high',
  }
  const thinkingLevel = nearest[level] ?? level
  const instead = thinkingLevel === level ? undefined : thinkingLevel
  return { options: { thinkingConfig: { thinkingLevel, includeThoughts: true } }, instead }
}

/** The provider options that stand for one level of `reasoning`. */
export function reasoningOptions(
  family: OptionsFamily,
  level: ReasoningLevel,
  modelId: string,
  warnings: SharedV3Warning[],
): JSONObject {
  if (family === 'openai') return { reasoningEffort: level }
  const { options, instead } = (family === 'anthropic' ? forAnthropic : forGoogle)(level, modelId)
  if (instead) {
    const details = `the model has no level "${level}", and was sent "${instead}".`
    warnings.push({ type: 'compatibility', feature: 'reasoning', details })
  }
  return options
}
