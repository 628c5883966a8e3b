import { isDeepStrictEqual } from 'node:util'
import type { EpisodeRecord, StepRecord } from '@/lib/domain/episode'
import { stringifyJson } from '@/lib/domain/json'
import type { VerifierResult } from '@/lib/domain/verifier-result'
import type { Action, Entry } from './entry'

/** The tools of tau-bench's domains that leave the database as it is. */
const READ_ONLY = /^(get_|find_|list_|search_|calculate$|think$|respond$|transfer_to_human)/

type Findings = Pick<VerifierResult, 'feedback' | 'evidence' | 'scores' | 'citations'>

interface Changes {
  /** Expected, and made just so. */
  matched: Action[]
  missing: Action[]
  unexpected: StepRecord[]
}

function compareChanges(expected: readonly Action[], records: readonly EpisodeRecord[]): Changes {
  const unexpected = records
    .filter((record) => record.kind === 'environment.step')
    .filter(
      ({ action, observation }) =>
        !READ_ONLY.test(action) && !/^(Error|Unknown action)/.test(String(observation)),
    )
  const changes: Changes = { matched: [], missing: [], unexpected }
  for (const action of expected.filter(({ name }) => !READ_ONLY.test(name))) {
    const index = unexpected.findIndex(
      (step) => step.action === action.name && isDeepStrictEqual(step.arguments, action.kwargs),
    )
    if (index >= 0) unexpected.splice(index, 1)
    changes[index >= 0 ? 'matched' : 'missing'].push(action)
  }
  return changes
}

function differingArguments({ kwargs }: Action, step: StepRecord): string[] {
  const names = Object.keys({ ...kwargs, ...step.arguments })
  return names.filter((name) => !isDeepStrictEqual(kwargs[name], step.arguments[name]))
}

function describeFirstDifference({ missing: [missing], unexpected }: Changes): string {
  if (!missing) return unexpected[0] ? `The call to ${unexpected[0].action} was not expected.` : ''
  const [nearest] = unexpected
    .filter(({ action }) => action === missing.name)
    .map((step) => differingArguments(missing, step))
    .sort((a, b) => a.length - b.length)
  if (!nearest) return `An expected ${missing.name} was never made.`
  return `The call to ${missing.name} differs in ${nearest.join(', ')}.`
}

function describeReward({ reward, info }: Entry, changes: Changes): string {
  if (reward >= 1) return 'The database ended as expected.'
  if (info.reward_info === null)
    return 'The conversation never ended, so tau-bench gave 0 without checking it.'
  const checks = info.reward_info?.info
  if (!checks) return ''
  const unsaid = Object.entries(checks.outputs ?? {}).flatMap(([output, said]) => (said ? [] : `"${output}"`))
  if (unsaid.length > 0) return `The Agent never told the user ${unsaid.join(', ')}.`
  return `The database did not end as expected. ${describeFirstDifference(changes)}`.trim()
}

/** tau-bench compares databases by hash. Setting the expected changes beside those made shows where they part. */
export function findingsOf(entry: Entry, records: readonly EpisodeRecord[]): Findings {
  const changes = compareChanges(entry.info.task?.actions ?? [], records)
  const { r_actions = null, r_outputs = null, outputs } = entry.info.reward_info?.info ?? {}
  const line = (label: string, name: string, given: unknown): string =>
    `${label}: ${name} ${stringifyJson(given)}`
  // Other calls can reach the same database, so after a pass the differences are no fault.
  const faults = entry.reward < 1 && entry.info.task ? changes : { missing: [], unexpected: [] }
  return {
    feedback: describeReward(entry, changes),
    evidence: [
      ...faults.missing.map(({ name, kwargs }) => line('Expected, but not made', name, kwargs)),
      ...faults.unexpected.map((step) => line('Made, but not expected', step.action, step.arguments)),
      ...changes.matched.map(({ name, kwargs }) => line('Made as expected', name, kwargs)),
      ...Object.entries(outputs ?? {}).map(
        ([output, said]) => `${said ? 'Told' : 'Never told'} the user: ${output}`,
      ),
    ],
    scores: { ...(r_actions !== null && { r_actions }), ...(r_outputs !== null && { r_outputs }) },
    citations: faults.unexpected.map(({ sequence }) => sequence),
  }
}
