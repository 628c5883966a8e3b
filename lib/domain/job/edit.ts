import { z } from 'zod'
import { MAX_NAME_LENGTH } from '@/lib/values/scalars'
import { TrialbookError } from '../errors'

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

/** The one rule for names and tags, whether they are given at the start or later. */
export function parseJobEdit(edit: JobEdit): JobEdit {
  const { data, error } = jobEditSchema.safeParse(edit)
  if (error) throw new TrialbookError('invalid_input', error.issues[0]?.message ?? error.message)
  return data
}
