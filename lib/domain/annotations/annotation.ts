import { z } from 'zod'
import { deriveId } from '@/lib/values/hash'
import { idSchema, nameSchema, ordinalSchema, timestampSchema } from '@/lib/values/scalars'
import { labelNameSchema, noteTextSchema } from './text'

/** A `rule` is code, such as a check. */
export const authorKindSchema = z.enum(['person', 'rule', 'model'])

const authorSchema = z.object({
  kind: authorKindSchema,
  name: nameSchema,
  /** The model is made up, which every display of its labels must say. */
  simulated: z.literal(true).optional(),
})
export type Author = z.infer<typeof authorSchema>

export const citationSchema = z.object({
  sequence: ordinalSchema.positive(),
  /** Words of that record. */
  quote: z.string().optional(),
})

const ofPerson = { by: nameSchema, at: timestampSchema }

/** Only a label is renamed, and only a model's is confirmed or rejected. */
const changeSchema = z.discriminatedUnion('action', [
  z.object({ action: z.enum(['remove', 'confirm', 'reject']), ...ofPerson }),
  z.object({ action: z.literal('rename'), name: labelNameSchema, ...ofPerson }),
])
export type AnnotationChange = z.infer<typeof changeSchema>

const commonSchema = z.object({
  /** Unique within its Trial. A copy of the Trial keeps it. */
  id: idSchema,
  trial_id: idSchema,
  author: authorSchema,
  /** The record that it is on. Without one, it is on the whole Trial. */
  sequence: ordinalSchema.positive().optional(),
  /** Whose records `sequence` and `citations` name. Without it, the Trial's last execution. */
  execution_id: ordinalSchema.optional(),
  /** Why a model gave it, and the records that it rests on. */
  reason: z.string().optional(),
  citations: z.array(citationSchema).optional(),
  /** The scan that gave it. */
  scan_id: nameSchema.optional(),
  /** The Verifier whose result gave it. Only that result creates it, so a step can only add to its changes. */
  verifier: nameSchema.optional(),
  created_at: timestampSchema.nullable(),
  /** What people have done to it since, oldest first. Nothing else of it ever changes. */
  changes: z.array(changeSchema),
})

/** A label or a note. A label's `text` is the name that it was first given. Neither ever moves a score. */
export const annotationSchema = z.discriminatedUnion('kind', [
  commonSchema.extend({ kind: z.literal('label'), text: labelNameSchema }),
  commonSchema.extend({ kind: z.literal('note'), text: noteTextSchema }),
])
export type Annotation = z.infer<typeof annotationSchema>
export type NewAnnotation = Omit<Annotation, 'id' | 'created_at' | 'changes'>

export function createAnnotation(draft: NewAnnotation, created_at: string | null): Annotation {
  return { id: deriveId('ann', [draft, created_at]), ...draft, created_at, changes: [] }
}
