import {
  createParser,
  createSerializer,
  parseAsBoolean,
  parseAsFloat,
  parseAsString,
  parseAsStringLiteral,
} from 'nuqs/server'
import { OUTCOMES } from '@/lib/domain/scoring/assessment'
import { VERDICTS } from '@/lib/domain/scoring/verdict'
import { failureCodeSchema, STOP_REASONS } from '@/lib/domain/trial/execution'
import { TRIAL_SORTS, type TrialFilter } from '@/lib/domain/trial/filter'

/** The one spelling of a filter in a URL: the Job page, its exports and the Trial page all share it. */
const trialFilterParsers = {
  agent: parseAsString,
  task: parseAsString,
  tag: parseAsString,
  verdict: parseAsStringLiteral(VERDICTS),
  outcome: parseAsStringLiteral(OUTCOMES),
  stop: parseAsStringLiteral(STOP_REASONS),
  error: parseAsStringLiteral(failureCodeSchema.options),
  failing: parseAsString,
  cause: parseAsString,
  label: parseAsString,
  retried: parseAsBoolean,
  awaiting: parseAsBoolean,
  partly_judged: parseAsBoolean,
  disagree: parseAsBoolean,
  min: parseAsFloat,
  max: parseAsFloat,
  q: parseAsString,
} satisfies Record<keyof TrialFilter, unknown>

export const trialQueryParsers = { ...trialFilterParsers, sort: parseAsStringLiteral(TRIAL_SORTS) }

export const parseAsAttempt = createParser({
  parse: (text) => (/^[1-9]\d{0,6}$/.test(text) ? Number(text) : null),
  serialize: String,
})

export const withTrialQuery = createSerializer(trialQueryParsers)
