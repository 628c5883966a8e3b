import { createParser } from 'nuqs/server'
import type { PageRequest } from '@/lib/store/page'

export const PAGE_SIZE = 50

/** Counts from 1. Anything else in the URL means the first page. */
export const pageParser = createParser({
  parse: (text) => (/^[1-9]\d{0,6}$/.test(text) ? Number(text) : null),
  serialize: String,
}).withDefault(1)

export function pageRequest(page: number): PageRequest {
  return { offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE }
}
