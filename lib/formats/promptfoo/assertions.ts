import type { VerifierDefinition } from '@/lib/domain/job/plan'
import { scoredResult, type VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { NO_USAGE, usageOfCall } from '@/lib/domain/spend/usage'
import { groupBy } from '@/lib/results/group'
import { mean } from '@/lib/stats/describe'
import { formatDecimal } from '@/lib/values/format'
import { toText } from '@/lib/values/json'
import { asStoredText } from '@/lib/values/scalars'
import { rewardVerifier } from '../import/execution-steps'
import { maskedLine } from '../import/key-mask'
import type { Component, Row, Test } from './documents'
import { readTokens } from './usage'

const NAME_LENGTH = 100
const VALUE_LENGTH = 200

export const ASSERTIONS: VerifierDefinition = {
  ...rewardVerifier(
    'assertions',
    "promptfoo's score: the weighted mean of a test's assertions. A test passes when they all do, or when it reaches its threshold.",
  ),
  kind: 'assertion',
  minimum: null,
}

/** Of weight 0, since `ASSERTIONS` counts its part already. */
export function partVerifier(name: string): VerifierDefinition {
  return {
    ...ASSERTIONS,
    name,
    weight: 0,
    instructions: 'The assertions of this metric, or else of this type.',
  }
}

/** A set of assertions is listed with its members, which are what was checked. */
function componentsOf({ gradingResult }: Row): Component[] {
  return (gradingResult?.componentResults ?? []).flatMap((each) =>
    each && (each.assertion || !each.componentResults) ? each : [],
  )
}

function tidyName(name: string): string {
  const tidy = asStoredText(maskedLine(name, NAME_LENGTH)) || 'unnamed'
  return tidy === ASSERTIONS.name ? `${tidy} (metric)` : tidy
}

function nameOf({ assertion }: Component): string {
  return tidyName(assertion?.metric || assertion?.type || '')
}

function describe({ pass, score, reason, assertion }: Component): string {
  const check =
    `${assertion?.type ?? 'assertion'} ${maskedLine(toText(assertion?.value), VALUE_LENGTH)}`.trim()
  const figure = score === Number(pass) ? '' : ` at ${formatDecimal(score)}`
  const cause = reason && reason !== 'Assertion passed' ? `. ${reason}` : ''
  return `${pass ? 'Passed' : 'Failed'}${figure}: ${check}${cause}`
}

/** One for each named metric, and for each type among the assertions that name none. */
export function partResults(row: Row): VerifierResult[] {
  const groups = groupBy(componentsOf(row), nameOf)
  const named = new Map(Object.entries(row.namedScores ?? {}).map(([name, score]) => [tidyName(name), score]))
  return [...new Set([...groups.keys(), ...named.keys()])].flatMap((name) => {
    const own = groups.get(name) ?? []
    // Older releases sum a metric's scores, so its own figure serves only where no assertion is listed.
    const score = own.length > 0 ? mean(own.map(({ score, pass }) => score ?? Number(pass))) : named.get(name)
    if (typeof score !== 'number') return []
    const passed = own.length > 0 ? own.every(({ pass }) => pass) : null
    return { ...scoredResult(partVerifier(name), score), passed, evidence: own.map(describe) }
  })
}

export function assertionsResult(row: Row, { threshold }: Test): VerifierResult {
  const { gradingResult: grading, score, success, error } = row
  const components = componentsOf(row)
  const usage = readTokens(grading?.tokensUsed)
  return {
    ...scoredResult(ASSERTIONS, score),
    minimum: threshold,
    passed: success,
    feedback: [grading?.reason ?? error, grading?.comment].filter(Boolean).join('\n\n'),
    evidence: components.map(describe),
    assertion_count: components.length,
    usage: usage.input_tokens === null ? NO_USAGE : usageOfCall({ usage }),
  }
}
