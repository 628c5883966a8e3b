import { z } from 'zod'
import { verifierResultSchema } from '@/lib/domain/scoring/verifier-result'
import { countSchema, idSchema } from '@/lib/values/scalars'
import { filteredSchema } from '../schemas/job'
import { agentResultSchema } from '../schemas/result'
import { trialReportSchema } from '../schemas/trial'

/** All that causes are found from. */
export const judgedTrialSchema = trialReportSchema
  .pick({
    id: true,
    agent: true,
    task: true,
    verdict: true,
    outcome: true,
    score: true,
    reason: true,
    error_code: true,
    stop_reason: true,
  })
  .extend({
    results: z.array(verifierResultSchema).describe('Those of its selected execution that did not pass.'),
  })
export type JudgedTrial = z.infer<typeof judgedTrialSchema>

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
      z.object({ agent: z.string(), trials: countSchema, score: z.number().nullable(), tasks: countSchema }),
    )
    .describe(
      'For each Agent with Trials whose tests seem not to have run: how many, and its score on the Tasks that are left. No filter narrows it.',
    ),
  failed_alike: z
    .array(z.object({ task: z.string(), cause_id: z.string(), trials: countSchema }))
    .describe('Tasks whose every Trial, of every Agent, has one cause.'),
})
export type JobCauses = z.infer<typeof jobCausesSchema>

const shareSchema = z.object({ count: countSchema, of: countSchema })

const habitSchema = z.object({
  habit: z.enum(['repeated_action', 'tool_errors', 'no_action', 'empty_answer']),
  failures: shareSchema,
  passes: shareSchema,
})
export type Habit = z.infer<typeof habitSchema>

/** What `job causes` gives. */
export const causesReportSchema = jobCausesSchema.extend({
  partial: z.boolean(),
  habits: z.array(habitSchema),
  agents: z.array(agentResultSchema.pick({ name: true, simulated: true, score_range: true })),
  filtered: filteredSchema
    .optional()
    .describe('Only under a filter. The causes and habits are of its Trials.'),
})
export type CausesReport = z.infer<typeof causesReportSchema>
