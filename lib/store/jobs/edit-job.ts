import { eq } from 'drizzle-orm'
import { z } from 'zod'
import { jobs } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { MAX_NAME_LENGTH } from '@/lib/domain/scalars'
import type { Store } from '../store'
import { findJob } from './job-row'

const MAX_TAGS = 50
const MAX_TAG_LENGTH = 100

const lineSchema = z.string().overwrite((text) =>
  text
    .toWellFormed()
    .replace(/\p{Cc}+/gu, ' ')
    .trim(),
)

const jobEditSchema = z
  .object({
    name: lineSchema
      .min(1, 'A Job needs a name.')
      .max(MAX_NAME_LENGTH, `A name has at most ${MAX_NAME_LENGTH} characters.`),
    tags: z
      .array(lineSchema.max(MAX_TAG_LENGTH, `A tag has at most ${MAX_TAG_LENGTH} characters.`))
      .max(MAX_TAGS, `A Job has at most ${MAX_TAGS} tags.`)
      .overwrite((tags) => [...new Set(tags.filter(Boolean))]),
    archived: z.boolean(),
  })
  .partial()

export type JobEdit = z.infer<typeof jobEditSchema>

/** Renames, tags, archives or unarchives a Job. Its plan, and so its folder, stays as it was. */
export async function editJob(store: Store, idOrPrefix: string, edit: JobEdit): Promise<void> {
  const { data, error } = jobEditSchema.safeParse(edit)
  if (error) throw new TrialbookError('invalid_input', error.issues[0]?.message ?? error.message)
  const { id } = await findJob(store, idOrPrefix)
  if (Object.values(data).some((value) => value !== undefined))
    await store.db.update(jobs).set(data).where(eq(jobs.id, id))
}
