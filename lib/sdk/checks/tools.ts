import { z } from 'zod'
import type { CheckResult, Evidence } from '@/lib/contracts/verifier'
import type { ToolUse } from '@/lib/domain/trial/tool-uses'
import { quote } from '@/lib/runner/verifiers/mismatch'
import { countOf } from '@/lib/values/format'
import { isAsExpected } from './answer'
import { flag } from './arguments'
import { defineCheck } from './define'

const MAX_LISTED_CALLS = 8

const toolName = z
  .string()
  .min(1)
  .refine((name) => !/^[[{]/.test(name), "expected a tool's name")
const toolArguments = z.record(z.string(), z.unknown()).optional()
const call = z.union(
  [toolName.transform((name) => ({ name })), z.strictObject({ name: toolName, arguments: toolArguments })],
  "expected a tool's name, or { name, arguments }",
)

interface WantedCall {
  name: string
  arguments?: Record<string, unknown>
}

function isCall(use: ToolUse, wanted: WantedCall): boolean {
  return use.name === wanted.name && isAsExpected(use.arguments, wanted.arguments ?? {}, { isPartial: true })
}

function describeCall({ name, arguments: given }: WantedCall): string {
  return given ? `${name}(${quote(given)})` : name
}

function describeCalls(calls: readonly WantedCall[]): string {
  const shown = calls.slice(0, MAX_LISTED_CALLS).map(describeCall).join(', ')
  return calls.length > MAX_LISTED_CALLS
    ? `${shown} and ${calls.length - MAX_LISTED_CALLS} more`
    : shown || 'no tool call'
}

function mismatch(wanted: string, got: string, cited: readonly ToolUse[]): CheckResult {
  const citations = [...new Set(cited.slice(0, MAX_LISTED_CALLS).map(({ sequence }) => sequence))]
  return { score: false, feedback: `Expected ${wanted}, but got ${got}.`, citations }
}

/** An Agent that left no record, had no Environment and may have used a model could have done anything. */
export function isUnrecorded({ episode, state, cost }: Evidence): boolean {
  return state === null && !cost.complete && episode.every(({ kind }) => kind === 'environment.reset')
}

const UNRECORDED: CheckResult = {
  abstain: true,
  feedback:
    "Nothing of the Agent's work is on record, so its tool calls are unknown. Have its Harness return `messages`.",
}

const namesOf = (uses: readonly ToolUse[]): WantedCall[] => uses.map(({ name }) => ({ name }))

export const toolCalled = defineCheck({
  kind: 'toolCalled',
  version: 2,
  arguments: { expected: call, arguments: toolArguments, times: z.int().positive().optional() },
  namedBy: 'expected',
  run(evidence, { expected, arguments: given, times }) {
    if (isUnrecorded(evidence)) return UNRECORDED
    const { tool_calls } = evidence
    const wanted: WantedCall = { ...expected, ...(given && { arguments: given }) }
    const found = tool_calls.filter((use) => isCall(use, wanted))
    if (found.length > 0 && found.length === (times ?? found.length))
      return { score: true, citations: [found[0]!.sequence] }
    const what = `${times ? countOf(times, 'call') : 'a call'} of ${describeCall(wanted)}`
    if (found.length > 0) return mismatch(what, String(found.length), found)
    const namesakes = tool_calls.filter(({ name }) => name === wanted.name)
    return mismatch(what, describeCalls(namesakes.length > 0 ? namesakes : namesOf(tool_calls)), namesakes)
  },
})

export const toolNotCalled = defineCheck({
  kind: 'toolNotCalled',
  version: 2,
  arguments: { expected: call, arguments: toolArguments },
  namedBy: 'expected',
  run(evidence, { expected, arguments: given }) {
    if (isUnrecorded(evidence)) return UNRECORDED
    const unwanted: WantedCall = { ...expected, ...(given && { arguments: given }) }
    const found = evidence.tool_calls.filter((use) => isCall(use, unwanted))
    return found.length === 0
      ? { score: true }
      : mismatch(`no call of ${describeCall(unwanted)}`, describeCalls(found), found)
  },
})

export const toolOrder = defineCheck({
  kind: 'toolOrder',
  version: 2,
  arguments: { expected: z.array(call), exact: flag },
  vet({ expected, exact }) {
    if (expected.length === 0 && !exact)
      throw new Error('it expects no calls, which any answer meets. To allow none, set `exact`.')
  },
  run(evidence, { expected, exact }) {
    if (isUnrecorded(evidence)) return UNRECORDED
    const { tool_calls } = evidence
    let met = 0
    for (const use of tool_calls) if (met < expected.length && isCall(use, expected[met]!)) met += 1
    if (met === expected.length && (!exact || met === tool_calls.length)) return { score: true }
    const hasArguments = expected.some((each) => 'arguments' in each)
    const wanted = `${exact ? 'exactly ' : ''}${describeCalls(expected)}${expected.length > 1 ? ' in that order' : ''}`
    return mismatch(wanted, describeCalls(hasArguments ? tool_calls : namesOf(tool_calls)), tool_calls)
  },
})
