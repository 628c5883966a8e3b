import type { CheckResult } from '@/lib/contracts/verifier'
import { countOf, formatDollars, formatDuration } from '@/lib/values/format'
import { amount } from './arguments'
import { defineCheck } from './define'
import { isUnrecorded } from './tools'

/** A sum of prices may be over its true value by a rounding error. */
const DOLLAR_ROUNDING = 1e-12

function over(bound: string, got: string): CheckResult {
  return { score: false, feedback: `Expected at most ${bound}, but it took ${got}.` }
}

export const maxTurns = defineCheck({
  kind: 'maxTurns',
  version: 1,
  arguments: { max: amount.int() },
  run(evidence, { max }) {
    const { turns } = evidence
    if (turns === 0 && isUnrecorded(evidence))
      return { abstain: true, feedback: "The Agent's turns are not on record." }
    return turns <= max ? { score: true } : over(countOf(max, 'turn'), String(turns))
  },
})

export const maxCost = defineCheck({
  kind: 'maxCost',
  version: 1,
  arguments: { max: amount },
  run({ cost: { usd, estimated, complete } }, { max }) {
    if (usd === null)
      return {
        abstain: true,
        feedback: "The Agent's cost is unknown. Give it `prices`, or declare it `modelFree`.",
      }
    const got = `${complete ? '' : 'at least '}${formatDollars(usd)}${estimated ? ' (estimated)' : ''}`
    if (usd > max + DOLLAR_ROUNDING) return over(formatDollars(max), got)
    return complete
      ? { score: true }
      : { abstain: true, feedback: `Only part of the Agent's cost is known: ${got}.` }
  },
})

export const maxSeconds = defineCheck({
  kind: 'maxSeconds',
  version: 1,
  arguments: { max: amount },
  run({ time: { seconds, is_total } }, { max }) {
    if (seconds === null) return { abstain: true, feedback: "The Agent's time is unknown." }
    if (seconds <= max) return { score: true }
    const got = formatDuration(seconds * 1000)
    if (is_total)
      return {
        abstain: true,
        feedback: `Only the whole Trial's time is known, with setup and scoring: ${got}.`,
      }
    return over(formatDuration(max * 1000), got)
  },
})
