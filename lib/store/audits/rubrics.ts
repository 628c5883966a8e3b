import { and, asc, eq } from 'drizzle-orm'
import { rubrics } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import type { JobPlan } from '@/lib/domain/job/plan'
import type { SavedRubric } from '@/lib/domain/reviews/saved-rubric'
import { digestOfValue } from '@/lib/values/hash'
import type { Store } from '../store'
import { loadAudits } from './load-audits'

export interface RubricChoice extends SavedRubric {
  source: 'audit' | 'saved' | 'verifier'
  /** What an audit under it is called by default: a Verifier's own name is taken. */
  audit_name: string
  /** How many reviewers the Job's audit asks for. */
  reviewers: number | null
}

export async function listRubrics({ db, projectId }: Store): Promise<SavedRubric[]> {
  const rows = await db
    .select()
    .from(rubrics)
    .where(eq(rubrics.project_id, projectId))
    .orderBy(asc(rubrics.name))
  return rows.map(({ rubric }) => rubric)
}

/** Saving the same rubric again changes nothing, and another one never replaces it. */
export async function saveRubric(store: Store, rubric: SavedRubric): Promise<void> {
  const { name } = rubric
  await store.db.insert(rubrics).values({ project_id: store.projectId, name, rubric }).onConflictDoNothing()
  const saved = (await listRubrics(store)).find((other) => other.name === name)
  if (digestOfValue(saved) === digestOfValue(rubric)) return
  const message = `A different rubric is saved as "${name}". Pick it, or give this one another name.`
  throw new TrialbookError('conflict', message, { fields: { name: message } })
}

/** Audits keep their own copy, so no grade changes. */
export async function deleteRubric({ db, projectId }: Store, name: string): Promise<void> {
  await db.delete(rubrics).where(and(eq(rubrics.project_id, projectId), eq(rubrics.name, name)))
}

/** The saved rubrics, then those of the Job's audits and Verifiers. Of two with one name, the first is meant. */
export async function listRubricChoices(store: Store, job: JobPlan): Promise<RubricChoice[]> {
  const audits = await loadAudits(store.db, job.id)
  const from =
    (source: RubricChoice['source']) =>
    ({ name, instructions, criteria, minimum }: SavedRubric): RubricChoice => {
      const audit_name = job.verifiers.some((verifier) => verifier.name === name) ? `${name} audit` : name
      const reviewers = audits.find((audit) => audit.name === audit_name)?.reviews_required ?? null
      return { name, instructions, criteria, minimum, source, audit_name, reviewers }
    }
  const choices = [
    ...(await listRubrics(store)).map(from('saved')),
    ...audits.map(from('audit')),
    ...job.verifiers.filter(({ criteria }) => criteria.length > 0).map(from('verifier')),
  ]
  return choices.filter((choice) => choices.find(({ name }) => name === choice.name) === choice)
}

export async function findRubric(store: Store, job: JobPlan, name: string): Promise<RubricChoice> {
  const choices = await listRubricChoices(store, job)
  const found = choices.find((choice) => choice.name === name)
  if (found) return found
  const known = choices.map((choice) => `"${choice.name}"`).join(', ')
  throw new TrialbookError(
    'not_found',
    `No rubric is named "${name}". ${known ? `Choose from ${known}, or write` : 'Write'} one in the browser: ` +
      'open the Job, then Trials, then Send to review.',
  )
}
