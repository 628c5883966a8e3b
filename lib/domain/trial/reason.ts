import { formatUnder, markSimulated, oneLine } from '@/lib/values/format'
import { withoutMarkdown } from '@/lib/values/plain-words'
import { isScoring, verdictOfResult } from '../scoring/assessment'
import type { ExecutionResult, StopReason } from './execution'
import { isModelStop } from './model-stop'
import type { VerifierResult } from '../scoring/verifier-result'

/** Each completes the sentence "The episode ended because …". */
export const STOP_REASON_CLAUSES: Record<StopReason, string> = {
  environment_terminated: 'the Environment said the Task was over',
  environment_truncated: 'the Environment reached a limit of its own',
  agent_finished: 'the Agent said it was done',
  agent_response: 'the Agent replied and took no further action',
  max_turns: 'the Agent ran out of turns',
  max_seconds: 'the Agent ran out of time',
  max_cost: 'the Agent ran out of budget',
  max_context: "the model's context was full",
  max_output_tokens: 'a reply was cut off at its token limit',
  refusal: 'the model refused, or a content filter blocked it',
  malformed_tool_call: 'the model made a tool call that its provider could not read',
  harness_timeout: 'the Agent was stopped at its time limit',
  error: 'an error stopped it',
}

const MAX_REASON_LENGTH = 300

const CUT_SHORT: readonly (StopReason | null)[] = [
  'environment_truncated',
  'max_turns',
  'max_seconds',
  'max_cost',
  'harness_timeout',
]

export function wasCutShort(stopReason: StopReason | null): boolean {
  return CUT_SHORT.includes(stopReason) || isModelStop(stopReason)
}

/** A shorter last paragraph only gives the grade, as "So it is correct. GRADE: C" does, and says nothing of why. */
const MIN_CONCLUSION_LENGTH = 80

/** The closing paragraphs of a judge's long reasoning. Null where the feedback is short, or is one paragraph. */
export function conclusionOf(feedback: string): string | null {
  if (feedback.length <= MAX_REASON_LENGTH) return null
  const paragraphs = feedback.trim().split(/\n[ \t]*\n/)
  const start = paragraphs.findLastIndex((paragraph) => paragraph.trim().length >= MIN_CONCLUSION_LENGTH)
  // The last item of a list is one point among several.
  const isListed = /^\s*([-*]|\d+[.)]) /m.test(paragraphs[start] ?? '')
  return start > 0 && !isListed ? paragraphs.slice(start).join('\n\n') : null
}

function nameVerifier({ verifier_name, kind, simulated }: VerifierResult): string {
  const noun = kind === 'agent' ? 'judge' : kind === 'human' ? 'review' : 'check'
  return markSimulated(`the "${verifier_name}" ${noun}`, simulated)
}

function explainResult(result: VerifierResult, amongSeveral: boolean): string {
  const { status, score, minimum, passed, kind } = result
  const name = nameVerifier(result)
  const feedback =
    kind === 'agent' ? withoutMarkdown(conclusionOf(result.feedback) ?? result.feedback) : result.feedback
  if (status === 'awaiting_review') return `Waiting for a person to grade "${result.verifier_name}".`
  if (status === 'abstained') return `No score from ${name}. ${feedback}`
  if (feedback && !result.simulated && (passed || !amongSeveral)) return feedback
  if (feedback) return `${passed === null ? 'From' : passed ? 'Passed' : 'Failed'} ${name}: ${feedback}`
  if (passed === null) return `Scored by ${name}, which has no pass mark.`
  if (passed || minimum === null || score === null) return `${passed ? 'Passed' : 'Failed'} ${name}.`
  const under = formatUnder(score, minimum)
  return `Scored ${under.score} on ${name}, and needed ${under.bar} to pass.`
}

/** The result that says most about the score: a failure, else a missing score, else the lowest one. */
function mostRelevantResult(results: readonly VerifierResult[]): VerifierResult | undefined {
  return (
    results.find((result) => verdictOfResult(result) === 'failed') ??
    results.find((result) => result.score === null) ??
    results.toSorted((a, b) => (a.score ?? 0) - (b.score ?? 0))[0]
  )
}

/** Null unless several passed, and the most telling of them has nothing to say. */
function explainPasses(results: readonly VerifierResult[], telling: VerifierResult): string | null {
  if (results.length < 2 || telling.feedback || telling.simulated) return null
  if (!results.every(({ passed }) => passed)) return null
  const noun = results.every(({ kind }) => kind === 'deterministic') ? 'checks' : 'Verifiers'
  return `Passed ${results.length === 2 ? 'both' : `all ${results.length}`} ${noun}.`
}

/** One line on why a Trial scored what it did. */
export function explainExecution(
  result: Pick<
    ExecutionResult,
    'status' | 'error_code' | 'error_message' | 'stop_reason' | 'verifier_results' | 'invalidated'
  >,
): string {
  const { status, error_code, error_message, stop_reason } = result
  const scoring = result.verifier_results.filter(isScoring)
  if (result.invalidated) return oneLine(result.invalidated, MAX_REASON_LENGTH)
  if (status === 'cancelled') return 'Cancelled before it finished.'
  const cut =
    stop_reason && wasCutShort(stop_reason) ? `Cut short: ${STOP_REASON_CLAUSES[stop_reason]}. ` : ''
  if (error_code)
    return oneLine(
      (error_code === 'harness_failed' ? cut : '') + (error_message ?? error_code),
      MAX_REASON_LENGTH,
    )
  const telling = mostRelevantResult(scoring)
  if (scoring.length === 0 && error_message) return oneLine(cut + error_message, MAX_REASON_LENGTH)
  const why = result.verifier_results.length > 0 ? ': each has weight 0' : ''
  const finding = telling
    ? (explainPasses(scoring, telling) ?? explainResult(telling, scoring.length > 1))
    : `No Verifier scored this Trial${why}.`
  return oneLine(cut + finding, MAX_REASON_LENGTH)
}
