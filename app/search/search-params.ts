import { createParser, parseAsString } from 'nuqs/server'

const countParser = createParser({
  parse: (typed) => (/^\d{1,9}$/.test(typed) ? Number(typed) : null),
  serialize: String,
})

export const searchParsers = { q: parseAsString.withDefault(''), skip: countParser.withDefault(0) }
