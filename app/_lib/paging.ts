import { createParser } from 'nuqs/server'

/** Counts from 1. Anything else in the URL means the first page. */
export const pageParser = createParser({
  parse: (text) => (/^[1-9]\d{0,6}$/.test(text) ? Number(text) : null),
  serialize: String,
}).withDefault(1)
