import { type Column, eq, like, type SQL, sql } from 'drizzle-orm'
import { TrialbookError } from '@/lib/domain/errors'
import { idSchema } from '@/lib/values/scalars'

interface Lookup<Row> {
  noun: 'Job' | 'Trial'
  column: Column
  /** Two rows are enough to tell that a prefix is ambiguous. */
  firstTwo: (condition: SQL) => Promise<Row[]>
}

const ID_PREFIXES = { Job: 'job_', Trial: 'trl_' }

export function idStartsWith(column: Column, noun: keyof typeof ID_PREFIXES, typed: string): SQL {
  const text = typed.trim().toLowerCase()
  const prefix = /^[0-9a-f]+$/.test(text) ? ID_PREFIXES[noun] + text : text
  if (idSchema.safeParse(prefix).success) return eq(column, prefix)
  return /^[a-z]{3}_[0-9a-f]*$/.test(prefix) ? like(column, `${prefix.replace('_', '\\_')}%`) : sql`false`
}

/** Takes an id or any unique start of one, with or without its `job_` or `trl_`. */
export async function findById<Row>(typed: string, { noun, column, firstTwo }: Lookup<Row>): Promise<Row> {
  const [row, another] = await firstTwo(idStartsWith(column, noun, typed))
  if (!row) {
    const other = noun === 'Job' ? 'Trial' : 'Job'
    const mixUp = typed.startsWith(ID_PREFIXES[other]) ? ` That is how a ${other}'s id starts.` : ''
    throw new TrialbookError('not_found', `No ${noun} has an id that starts with "${typed}".${mixUp}`)
  }
  if (another)
    throw new TrialbookError(
      'usage',
      `More than one ${noun} has an id that starts with "${typed}". Give more of it.`,
    )
  return row
}
