import { z } from 'zod'
import { authorKindSchema, citationSchema } from '@/lib/domain/annotations/annotation'
import { countSchema, idSchema, timestampSchema } from '@/lib/values/scalars'

const common = {
  id: idSchema,
  by: z.string().describe('The person, the Verifier or the model that gave it.'),
  by_kind: authorKindSchema.describe('A `rule` is code, such as a check.'),
  sequence: countSchema.nullable().describe('The record that it is on. Null for the whole Trial.'),
  execution_id: countSchema.nullable().describe('Whose records it names. Null for the last execution.'),
  created_at: timestampSchema.nullable(),
}

export const labelReportSchema = z.object({
  name: z.string(),
  ...common,
  simulated: z.literal(true).optional().describe('The model is made up.'),
  reason: z.string().optional(),
  citations: z.array(citationSchema).optional(),
  scan_id: z.string().optional(),
  checked_by: z.string().optional().describe("Who confirmed or rejected a model's label."),
})
export type LabelReport = z.infer<typeof labelReportSchema>

export const noteReportSchema = z.object({ text: z.string(), ...common })
export type NoteReport = z.infer<typeof noteReportSchema>

export const trialAnnotationsSchema = z.object({
  labels: z.array(labelReportSchema),
  rejected_labels: z.array(labelReportSchema).describe('Given by a model, and rejected by a person.'),
  notes: z.array(noteReportSchema),
})
export type TrialAnnotations = z.infer<typeof trialAnnotationsSchema>

/** Every figure is a number of Trials. */
export const labelCountSchema = z.object({
  name: z.string(),
  count: countSchema.describe('The Trials that have it. A rejected label is left out.'),
  agents: z.array(z.object({ agent: z.string(), count: countSchema })),
  model_labelled: countSchema.describe('Those of `count` to which a model gave it.'),
  checked: countSchema.describe("The Trials on which a person confirmed or rejected a model's label."),
  held: countSchema.describe('Those of `checked` on which it was confirmed.'),
  simulated: z.boolean().describe('A made-up model gave some of them.'),
})
export type LabelCount = z.infer<typeof labelCountSchema>

export const editedTrialSchema = trialAnnotationsSchema.extend({ id: idSchema, changed: z.boolean() })
export type EditedTrial = z.infer<typeof editedTrialSchema>

export const jobLabelsSchema = z.object({
  id: idSchema,
  labels: z.array(labelCountSchema),
  missing_results: z
    .array(z.object({ verifier: z.string(), count: countSchema }))
    .describe(
      'The Verifiers of weight 0 that broke or abstained, and so gave no label, and on how many Trials.',
    ),
})
export type JobLabels = z.infer<typeof jobLabelsSchema>

export const editedJobSchema = jobLabelsSchema.extend({
  matched: countSchema.describe('The Trials that match the filter.'),
  changed: countSchema.describe('Those of them whose labels or notes changed.'),
})
export type EditedJob = z.infer<typeof editedJobSchema>
