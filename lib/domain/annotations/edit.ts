import { z } from 'zod'
import { idSchema, ordinalSchema } from '@/lib/values/scalars'
import { labelNameSchema, noteTextSchema } from './text'

const MAX_LABELS_AT_ONCE = 20

const labels = z
  .array(labelNameSchema)
  .max(MAX_LABELS_AT_ONCE, `Give at most ${MAX_LABELS_AT_ONCE} labels at once.`)

/** All that a person can do to labels and notes, on one Trial or on those of a filter. Doing it again changes nothing. */
export const annotationEditSchema = z.discriminatedUnion('action', [
  z.strictObject({
    action: z.literal('add'),
    labels: labels.optional(),
    note: noteTextSchema.optional(),
    sequence: ordinalSchema.positive().optional().describe('The record to put them on.'),
    execution_id: ordinalSchema.optional().describe('Whose record that is. By default, the last one.'),
  }),
  z.strictObject({
    action: z.literal('remove'),
    labels: labels.optional().describe('By name, whoever gave them.'),
    note: noteTextSchema.optional().describe('By its whole text, whoever wrote it.'),
    ids: z.array(idSchema).optional().describe('Of single labels or notes.'),
  }),
  z.strictObject({
    action: z.literal('rename'),
    labels,
    to: labelNameSchema.describe('A name that is in use merges them with it.'),
  }),
  z.strictObject({ action: z.enum(['confirm', 'reject']), labels: labels.describe('Given by a model.') }),
])
export type AnnotationEdit = z.infer<typeof annotationEditSchema>
