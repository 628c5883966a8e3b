import { z } from 'zod'
import { countSchema, idSchema } from '@/lib/values/scalars'

const causeSchema = z.object({
  id: z.string().describe('The value of the Trial filter `cause`.'),
  label: z.string(),
  kind: z.enum(['error', 'tests_not_run', 'cut_short', 'verifier']),
  suspect: z.boolean().describe('The run or its Verifier seems to have broken, and not the work.'),
  count: countSchema.describe('Of Trials. One that failed several Verifiers has a cause for each.'),
  by_agent: z.array(z.object({ agent: z.string(), count: countSchema })),
  tasks: z.array(z.string()),
  examples: z.array(z.object({ text: z.string(), count: countSchema, trial_id: idSchema })),
  trial_ids: z.array(idSchema),
})
export type Cause = z.infer<typeof causeSchema>

const jobCausesSchema = z.object({
  job_id: idSchema,
  causes: z.array(causeSchema).describe('The commonest first.'),
  without_suspects: z
    .array(
      z.object({
        agent: z.string(),
        trials: countSchema.describe('Those whose tests seem not to have run.'),
        score: z.number().nullable().describe('Of its other Trials.'),
        tasks: countSchema.describe('How many Tasks that score is over.'),
      }),
    )
    .describe('For each Agent that has such Trials.'),
  failed_alike: z
    .array(z.object({ task: z.string(), cause_id: z.string(), trials: countSchema }))
    .describe('Tasks whose every Trial, of every Agent, has one cause.'),
})
export type JobCauses = z.infer<typeof jobCausesSchema>
