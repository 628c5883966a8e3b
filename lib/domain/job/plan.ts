import { z } from 'zod'
import {
  digestSchema,
  exactNameSchema,
  figureSchema,
  idSchema,
  nameSchema,
  ordinalSchema,
  timestampSchema,
} from '@/lib/values/scalars'
import { TrialbookError } from '../errors'
import { type ScanTerms, scanTermsSchema } from '../scan/scan'
import { criterionSchema } from '../scoring/rubric'

/** A part is null where there is none, or where an import's source does not hash it on its own. */
export const taskPinSchema = z.object({
  content_hash: digestSchema,
  data: digestSchema,
  environment: digestSchema.nullable(),
  verifiers: digestSchema.nullable(),
  /** The content of a container's image, where that is given by name and the engine had it. */
  image: digestSchema.optional(),
  /** The commands and files of the tests that run in its container. */
  tests: digestSchema.optional(),
})
export type TaskPin = z.infer<typeof taskPinSchema>

export const taskPlanSchema = z.object({
  name: nameSchema,
  tags: z.array(z.string()),
  /** What the Agent was asked, as text. Null where a source does not say. */
  instructions: z.string().nullable(),
  /** The Task's data and answer key, as the author gave them. */
  input: z.unknown().optional(),
  expected: z.unknown().optional(),
  metadata: z.record(z.string(), z.unknown()).optional(),
  /** Names among the Job's Verifiers, in the order they run. */
  verifiers: z.array(nameSchema),
  /** After a rescore of an import: the Verifiers that its source pinned together, and that pin. */
  imported_verifiers: z.object({ names: z.array(nameSchema), digest: digestSchema.nullable() }).optional(),
  pin: taskPinSchema,
})
export type TaskPlan = z.infer<typeof taskPlanSchema>

export const agentPlanSchema = z.object({
  name: exactNameSchema,
  model: z.string().nullable(),
  /** `native` for the built-in loop. */
  harness: z.string().nullable(),
  version: z.string().nullable(),
  /** What its service first answered with, which is in the pin. Null if that named no version. */
  service_version: z.string().nullable().optional(),
  content_hash: digestSchema.nullable(),
  harness_hash: digestSchema.nullable(),
  /** The Agent's own, as declared, which tells them from whatever else its Harness sends. */
  instructions: z.string().optional(),
  /** Its prompt, where that is a template. */
  prompt: z.string().optional(),
  /** Its prompt, where that is a function: the function's own code, without what it calls. */
  prompt_code: z.string().optional(),
  /** Digests of what it depends on beside its pin, by name, such as the variables that its code reads. */
  unpinned: z.record(z.string(), digestSchema).optional(),
  /** The versions of the installed packages that its code, or its Environment's, imports by name. They are in no pin. */
  packages: z.record(z.string(), z.string()).optional(),
  /** Those of its model that are set and pinned, such as `temperature`. Absent where they were not recorded. */
  settings: z.record(z.string(), z.unknown()).optional(),
  /** The model and its prices are made up, which every display of this Agent must say. */
  simulated: z.boolean(),
})
export type AgentPlan = z.infer<typeof agentPlanSchema>

/** `agent` is a model judge. */
export const verifierKindSchema = z.enum(['deterministic', 'assertion', 'agent', 'human'])
export type VerifierKind = z.infer<typeof verifierKindSchema>

export const verifierDefinitionSchema = z.object({
  name: exactNameSchema,
  kind: verifierKindSchema,
  content_hash: digestSchema.nullable(),
  /** At 0, its result is recorded and enters neither the score nor the verdict. */
  weight: figureSchema.nonnegative(),
  /** The lowest score that passes. Without one, a score is only measured. */
  minimum: z.number().nullable(),
  instructions: z.string(),
  criteria: z.array(criterionSchema),
  /** The labels that a judge may give, each with when it applies. */
  labels: z.record(z.string(), z.string()).optional(),
  /** Of all that decides the score of a judge or of tests: its pin without its `weight` and `minimum`. */
  grading_hash: digestSchema.optional(),
  /** It runs in the Agent's container, and so cannot score a stored Trial. */
  in_container: z.literal(true).optional(),
  /** A judge's model, as requested. */
  model: z.string().optional(),
  /** The judge and its prices are made up, which every display of its grades or cost must say. */
  simulated: z.boolean().optional(),
  /** For a human Verifier, how many people grade each Trial. Absent means one. */
  reviews_required: ordinalSchema.positive().optional(),
})
export type VerifierDefinition = z.infer<typeof verifierDefinitionSchema>

/** A figure as the producer of an imported run reported it, by its own rules. */
export const headlineFigureSchema = z.object({
  label: z.string(),
  value: z.number(),
  /** The Agent that it describes, or null for the whole Job. */
  agent: z.string().nullable(),
  /** Which of our figures it answers to, if any. */
  figure: z.enum(['score', 'input_tokens', 'cached_input_tokens', 'output_tokens', 'cost_usd']).nullable(),
  /** The producer's rule, where that differs from ours. */
  rule: z.string().nullable(),
})
export type HeadlineFigure = z.infer<typeof headlineFigureSchema>

export const jobOriginSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('run'),
    /** The eval file's path within the Job's snapshot of its sources. */
    eval_file: z.string(),
  }),
  z.object({
    kind: z.literal('import'),
    /** As people know it, such as "Harbor". */
    format: z.string(),
    /** The name of the file or folder, without the path to it. */
    source: z.string(),
    headline: z.array(headlineFigureSchema),
    /** Its traces were sent to a server, and more may follow. */
    live: z.literal(true).optional(),
    /** How many Trials the source says that its run had, which may be more than it holds. */
    trials_in_run: ordinalSchema.optional(),
    /** What the source says of the whole run, such as its settings, with keys masked. */
    metadata: z.record(z.string(), z.unknown()).optional(),
  }),
])
export type JobOrigin = z.infer<typeof jobOriginSchema>

/** Tasks that a rescore left out, and why. */
const refusalSchema = z.object({ cause: z.string(), tasks: z.array(nameSchema) })
export type Refusal = z.infer<typeof refusalSchema>

export const jobLinkSchema = z.object({
  kind: z.enum(['rerun', 'rescore', 'reuse']),
  job_id: idSchema,
  trial_id: idSchema.nullable(),
  refused: z.array(refusalSchema).optional(),
  /** The original of this rescore was partial. An import need not list the Trials that it never played. */
  of_partial: z.literal(true).optional(),
  /** The Verifiers that this rescore tries out, on only the Trials that people have graded. */
  tuned: z.array(nameSchema).optional(),
  /** The Verifiers that may have been tuned on grades which this Job carried over. Only the held-out grades can measure them. */
  held_out_only: z.array(nameSchema).optional(),
})
export type JobLink = z.infer<typeof jobLinkSchema>

/** Where the eval stood in its repository. `branch` is null on a detached HEAD. */
export const gitStateSchema = z.object({
  commit: z.string(),
  branch: z.string().nullable(),
  dirty: z.boolean(),
})
export type GitState = z.infer<typeof gitStateSchema>

/** What makes a Job a pilot: its `tasks` were drawn from `of_tasks`. */
export const jobSampleSchema = z.object({
  tasks: z.int().positive(),
  of_tasks: z.int().positive(),
  seed: z.string(),
  concurrency: z.int().positive(),
})
export type JobSample = z.infer<typeof jobSampleSchema>

/** All that is known of a Job before it runs, but for its Tasks and Trials, which come in batches. */
export const jobPlanSchema = z.object({
  id: idSchema,
  name: nameSchema,
  tags: z.array(z.string()),
  /** Null where a source does not say when it ran. */
  created_at: timestampSchema.nullable(),
  origin: jobOriginSchema,
  link: jobLinkSchema.nullable(),
  benchmark: z.object({ name: nameSchema, content_hash: digestSchema.nullable() }),
  agents: z.array(agentPlanSchema).min(1),
  verifiers: z.array(verifierDefinitionSchema),
  /** The model that plays the customer of a conversation. If it is made up, so are its prices. */
  customer: z.object({ model: z.string(), simulated: z.boolean() }).optional(),
  attempts: ordinalSchema.positive(),
  git: gitStateSchema.optional(),
  sample: jobSampleSchema.optional(),
  scan: scanTermsSchema.optional(),
})
export type JobPlan = z.infer<typeof jobPlanSchema>

/** The Trials of the whole run, where the Job has `held` of them. */
export function countTrialsInRun({ origin }: Pick<JobPlan, 'origin'>, held: number): number {
  return Math.max(held, (origin.kind === 'import' && origin.trials_in_run) || 0)
}

export function isRescore<Job extends Pick<JobPlan, 'link'>>(job: Job): job is Job & { link: JobLink } {
  return job.link?.kind === 'rescore'
}

export function takesLiveTraces({ origin, link }: Pick<JobPlan, 'origin' | 'link'>): boolean {
  return origin.kind === 'import' && origin.live === true && link === null
}

/** The id of the Job that this one carries Trials over from, as a rescore or by reuse. */
export function originalOf({ link }: Pick<JobPlan, 'link'>): string | null {
  return link && link.kind !== 'rerun' ? link.job_id : null
}

export function requireScan({ id, scan }: JobPlan): ScanTerms {
  if (scan) return scan
  throw new TrialbookError('usage', `The Job ${id} is no scan.`)
}

/** A scan is run as a Job is, but it has no scores to show, compare or publish. */
export function refuseScan({ id, scan }: JobPlan): void {
  if (!scan) return
  const advice = `To see it: npx trialbook job scan ${scan.job_id} --list`
  throw new TrialbookError('conflict', `${id} is a scan, and this takes an evaluation. ${advice}`)
}

export const trialPlanSchema = z.object({
  id: idSchema,
  agent: nameSchema,
  task: nameSchema,
  attempt: ordinalSchema.positive(),
})
export type TrialPlan = z.infer<typeof trialPlanSchema>
