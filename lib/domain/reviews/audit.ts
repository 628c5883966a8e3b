import { z } from 'zod'
import { verifierDefinitionSchema } from '../plan'
import { criterionSchema } from '../rubric'
import { nameSchema } from '../scalars'

export const savedRubricSchema = z.object({
  name: nameSchema,
  instructions: z.string(),
  criteria: z.array(criterionSchema).min(1),
  /** The lowest score that passes. */
  minimum: z.number().min(0).max(1).nullable(),
})
export type SavedRubric = z.infer<typeof savedRubricSchema>

/**
 * A human Verifier that was added to a Job after the fact. It is outside the pins, so its grades stand beside
 * the score. Reviews name it as they name any Verifier, so its name is not one of the Job's own.
 */
export const auditSchema = verifierDefinitionSchema.extend({ kind: z.literal('human') })
export type Audit = z.infer<typeof auditSchema>
