import { type Column, eq, like, type SQL, sql } from 'drizzle-orm'
import { idSchema } from '@/lib/values/scalars'

const ID_PREFIXES = { Job: 'job_', Trial: 'trl_' }

/** Takes an id or any start of one, with or without its `job_` or `trl_`. */
export function idStartsWith(column: Column, noun: keyof typeof ID_PREFIXES, typed: string): SQL {
  const text = typed.trim().toLowerCase()
  const prefix = /^[0-9a-f]+$/.test(text) ? ID_PREFIXES[noun] + text : text
  if (idSchema.safeParse(prefix).success) return eq(column, prefix)
  return /^[a-z]{3}_[0-9a-f]*$/.test(prefix) ? like(column, `${prefix.replace('_', '\\_')}%`) : sql`false`
}

/** A sentence to add where the id of a Job was given for a Trial, or the reverse. */
export function describeMixUp(wanted: keyof typeof ID_PREFIXES, typed: string): string {
  const other = wanted === 'Job' ? 'Trial' : 'Job'
  return typed.startsWith(ID_PREFIXES[other]) ? ` That is how a ${other}'s id starts.` : ''
}
