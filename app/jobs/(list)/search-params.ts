import {
  createLoader,
  createParser,
  parseAsBoolean,
  parseAsString,
  parseAsStringLiteral,
  type SingleParserBuilder,
} from 'nuqs/server'
import { pageParser } from '@/app/_lib/paging'
import { JOB_SORTS, JOB_STATES, SORT_ORDERS } from '@/lib/viewing/job-query'

/** Takes a moment, or a day in UTC, which then stands for that time of it. */
function momentParser(timeOfDay: string): SingleParserBuilder<string> {
  return createParser({
    parse(typed) {
      const moment = new Date(typed.includes('T') ? typed : `${typed}T${timeOfDay}Z`)
      return moment.getUTCFullYear() >= 1000 && moment.getUTCFullYear() <= 9999 ? moment.toISOString() : null
    },
    serialize: String,
  })
}

export const jobsParsers = {
  q: parseAsString.withDefault(''),
  status: parseAsStringLiteral(JOB_STATES),
  source: parseAsString,
  tag: parseAsString,
  eval: parseAsString,
  since: momentParser('00:00:00.000'),
  until: momentParser('23:59:59.999'),
  group: parseAsStringLiteral(['eval']),
  archived: parseAsBoolean.withDefault(false),
  sort: parseAsStringLiteral(JOB_SORTS).withDefault('started'),
  order: parseAsStringLiteral(SORT_ORDERS),
  page: pageParser,
}
export const loadJobsParams = createLoader(jobsParsers)
