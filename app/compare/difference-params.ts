import {
  createLoader,
  createSerializer,
  type inferParserType,
  parseAsString,
  parseAsStringLiteral,
} from 'nuqs/server'
import { pageParser } from '@/app/_lib/paging'
import type { ComparisonQuery } from '@/lib/results/compare/comparison'
import { DIFFERENCE_FILTERS } from '@/lib/results/compare/differences'
import { compareParams } from './search-params'

export const DIFFERENCES_PER_PAGE = 15

export const differenceParams = {
  pair: parseAsString,
  show: parseAsStringLiteral(DIFFERENCE_FILTERS).withDefault('all'),
  page: pageParser,
}
export const loadDifferenceParams = createLoader(differenceParams)
const withParams = createSerializer({ ...compareParams, ...differenceParams })

export function differencesUrl(
  job: string[],
  query: ComparisonQuery,
  view: inferParserType<typeof differenceParams>,
): string {
  return withParams('/api/ui/compare/differences', { job, ...query, ...view })
}
