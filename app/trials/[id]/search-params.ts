import {
  createLoader,
  type inferParserType,
  parseAsInteger,
  parseAsString,
  parseAsStringLiteral,
} from 'nuqs/server'
import { pageParser } from '@/app/_lib/paging'
import type { ExecutionDetail, TrialDetail } from '@/lib/page-api/answers'

const TRIAL_TABS = ['timeline', 'task', 'usage', 'artifacts', 'receipt'] as const
export type TrialTab = (typeof TRIAL_TABS)[number]

export const trialParsers = {
  tab: parseAsStringLiteral(TRIAL_TABS).withDefault('timeline'),
  /** Without one, the page shows the latest execution, and moves on with a retry. */
  execution: parseAsInteger,
  record: parseAsInteger,
  find: parseAsString.withDefault(''),
}
export type TrialParams = inferParserType<typeof trialParsers>

/** The pages of an execution's lists. */
export const executionPages = { calls: pageParser, files: pageParser }

export const loadTrialParams = createLoader(trialParsers)

export function shownExecution(
  { executions }: TrialDetail,
  { execution }: TrialParams,
): ExecutionDetail | undefined {
  return executions.find(({ execution_id }) => execution_id === execution) ?? executions.at(-1)
}
