import { and, eq, inArray, type SQL, sql } from 'drizzle-orm'
import { annotations, trials } from '@/db/schema'
import { tidyLabel } from '@/lib/domain/annotations/text'

/** Neither removed nor rejected. Only these are counted, filtered on and listed in an export's rows. */
export const IS_IN_FORCE = inArray(annotations.state, ['given', 'confirmed'])

export function isLabelNamed(name: string): SQL | undefined {
  return and(eq(annotations.kind, 'label'), eq(annotations.text, tidyLabel(name)))
}

/** For a query of Trials. `is true` has the ids read once into a hash. */
export function hasLabel(jobId: string, name: string): SQL {
  const isLabel = and(eq(annotations.job_id, jobId), isLabelNamed(name), IS_IN_FORCE)
  return sql`(${trials.id} in (select ${annotations.trial_id} from ${annotations} where ${isLabel})) is true`
}
