import { parseAsInteger, parseAsString, parseAsStringLiteral } from 'nuqs/server'

const TRIAL_TABS = ['timeline', 'task', 'usage', 'artifacts', 'receipt'] as const
export type TrialTab = (typeof TRIAL_TABS)[number]

export const trialParsers = {
  tab: parseAsStringLiteral(TRIAL_TABS).withDefault('timeline'),
  /** Without one, the page shows the latest execution, and moves on with a retry. */
  execution: parseAsInteger,
  record: parseAsInteger,
  find: parseAsString.withDefault(''),
}
