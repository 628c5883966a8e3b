import type { VerifierDefinition } from '@/lib/domain/job/plan'
import { isScoring, verdictOfResult } from '@/lib/domain/scoring/assessment'
import { isValued } from '@/lib/domain/scoring/rubric'
import { findSignOfTestsNotRun } from '@/lib/domain/scoring/tests-not-run'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { FAILURES } from '@/lib/domain/trial/execution'
import { conclusionOf, wasCutShort } from '@/lib/domain/trial/reason'
import type { TrialState } from '@/lib/domain/trial/trial'
import { markSimulated } from '@/lib/values/format'
import { withoutMarkdown } from '@/lib/values/plain-words'
import { errorLabel, STOP_REASON_LABELS } from '@/lib/viewing/labels'
import type { Cause, JudgedTrial } from './cause'

const PLACE_IN_SCRIPT = /^\S+: (line )?\d+: /

export type { JudgedTrial }

/** One thing that went wrong in a Trial. */
export interface Failure extends Pick<Cause, 'kind' | 'suspect'> {
  trial: JudgedTrial
  /** Failures are grouped within it. */
  heading: string
  /** What they are grouped by there. */
  text: string
  /** What a person would read of it. */
  example: string
}

type Wording = Pick<Failure, 'heading' | 'text' | 'example'>

/** The Agent's own failures. Errors that would have struck any Agent are not among them. */
export function hasFailed({ verdict, outcome }: Pick<TrialState, 'verdict' | 'outcome'>): boolean {
  return verdict === 'failed' || outcome === 'agent_failure'
}

/** The criterion that is furthest below its top. */
function findWeakest(
  { scores }: VerifierResult,
  criteria: VerifierDefinition['criteria'],
): string | undefined {
  const shares = criteria.filter(isValued).map(({ name, min_score, max_score }) => {
    return { name, share: ((scores[name] ?? max_score) - min_score) / (max_score - min_score) }
  })
  const [weakest] = shares.sort((a, b) => a.share - b.share)
  return shares.length > 1 && weakest && weakest.share < 1 ? weakest.name : undefined
}

/** A judge or a person never says the same thing twice, so their grades are grouped by criterion. */
function describeResult(result: VerifierResult, verifiers: readonly VerifierDefinition[]): Wording {
  const { verifier_name, kind, feedback, simulated } = result
  const weakest = findWeakest(result, verifiers.find(({ name }) => name === verifier_name)?.criteria ?? [])
  const heading =
    markSimulated(`Failed "${verifier_name}"`, simulated) + (weakest ? `, weakest on "${weakest}"` : '')
  const isProse = kind === 'agent' || kind === 'human'
  const example = isProse ? withoutMarkdown(conclusionOf(feedback) ?? feedback) : feedback
  return { heading, text: isProse || weakest ? '' : feedback, example }
}

/** An error, a sign that no test ran or a limit explains the Trial alone. Otherwise each failed Verifier counts. */
function failuresOf(trial: JudgedTrial, wordingOf: (result: VerifierResult) => Wording): Failure[] {
  const { error_code, stop_reason } = trial
  const results = trial.results.filter(isScoring)
  const reason = trial.reason ?? ''
  if (error_code) {
    const suspect = FAILURES[error_code].culprit !== 'agent'
    return [{ trial, kind: 'error', suspect, heading: errorLabel(error_code), text: reason, example: reason }]
  }
  const sign = results.map(findSignOfTestsNotRun).find(Boolean)
  if (sign)
    return [
      {
        trial,
        kind: 'tests_not_run',
        suspect: true,
        heading: 'Tests did not run',
        text: sign.replace(PLACE_IN_SCRIPT, ''),
        example: sign,
      },
    ]
  if (!hasFailed(trial)) return []
  if (stop_reason && wasCutShort(stop_reason))
    return [
      {
        trial,
        kind: 'cut_short',
        suspect: false,
        heading: STOP_REASON_LABELS[stop_reason],
        text: '',
        example: reason,
      },
    ]
  return results
    .filter((result) => verdictOfResult(result) === 'failed')
    .map((result) => {
      const { heading, text, example } = wordingOf(result)
      return { trial, kind: 'verifier', suspect: false, heading, text, example }
    })
}

/** Trials that got the same result share it, so it is put into words once. */
export function listFailures(
  trials: readonly JudgedTrial[],
  verifiers: readonly VerifierDefinition[],
): Failure[] {
  const wordings = new Map<VerifierResult, Wording>()
  function wordingOf(result: VerifierResult): Wording {
    if (!wordings.has(result)) wordings.set(result, describeResult(result, verifiers))
    return wordings.get(result)!
  }
  return trials.flatMap((trial) => failuresOf(trial, wordingOf))
}
