import { z } from 'zod'
import { agentPlanSchema, verifierDefinitionSchema } from '@/lib/domain/job/plan'
import { auditBatchSchema } from '@/lib/domain/reviews/audit'
import { reviewSchema } from '@/lib/domain/reviews/review'
import { criterionSchema, ratingsSchema } from '@/lib/domain/scoring/rubric'
import { countSchema, idSchema, timestampSchema } from '@/lib/values/scalars'
import { intervalSchema } from './result'
import { trialReportSchema } from './trial'

const requestFields = {
  id: z.string().describe('Names the Trial and the Verifier together, and never changes.'),
  trial_id: idSchema,
  verifier_name: z.string(),
  is_audit: z.boolean(),
}
const reviewCounts = { reviews: countSchema, reviews_required: countSchema }

/** An item of `review list`. */
export const openReviewSchema = z.object({
  ...requestFields,
  ...reviewCounts,
  job_id: idSchema,
  criteria: z.array(criterionSchema),
  held_by: z.array(z.string()),
})
export type OpenReview = z.infer<typeof openReviewSchema>

/** What a Trial awaits or was graded under. */
export const reviewRequestsSchema = z.object({
  reviewer: z.string().nullable().describe('Whom the caller grades as. Null where there is no sign-in.'),
  items: z.array(
    z.object({
      ...requestFields,
      verifier: verifierDefinitionSchema.extend({
        taken_from: auditBatchSchema.shape.audit.shape.taken_from,
        compares: auditBatchSchema.shape.audit.shape.compares,
      }),
      awaited: z.boolean(),
      is_withdrawn: z.boolean(),
      rival_id: idSchema.nullable().describe('Where the question is which is better, the other Trial.'),
      reviews: z.array(reviewSchema).describe("While more are awaited, only the caller's own."),
    }),
  ),
})
export type ReviewRequests = z.infer<typeof reviewRequestsSchema>

/** What `review submit` gives. */
export const submittedReviewSchema = z.object({
  review_id: idSchema,
  verifier_name: z.string(),
  reviewer: z.string(),
  is_audit: z.boolean(),
  ...reviewCounts,
  trial: trialReportSchema.pick({
    id: true,
    job_id: true,
    status: true,
    verdict: true,
    outcome: true,
    score: true,
  }),
})
export type SubmittedReview = z.infer<typeof submittedReviewSchema>

/** What `review withdraw` gives. */
export const withdrawalSchema = z.object({
  job_id: idSchema,
  name: z.string(),
  withdrawn: countSchema.describe('Trials that left the queue.'),
  graded: countSchema.describe('Trials whose grades are kept.'),
})
export type Withdrawal = z.infer<typeof withdrawalSchema>

/** What came of taking another store's grades. */
export const adoptionSchema = z.object({
  added: countSchema,
  clashes: z.array(z.string()).describe('A sentence for each grade or audit that conflicts with one here.'),
})
export type Adoption = z.infer<typeof adoptionSchema>

/** What tells a pass from a fail: the Verifier's `minimum`, its own word, or without either the midpoint. */
const barSchema = z.union([
  z.object({ kind: z.literal('minimum'), score: z.number() }),
  z.object({ kind: z.enum(['own', 'midpoint']) }),
])
export type Bar = z.infer<typeof barSchema>

const trialNameSchema = trialReportSchema.pick({ id: true, task: true, agent: true })
export type TrialName = z.infer<typeof trialNameSchema>

const passOrFailSchema = z.object({ score: z.number(), passed: z.boolean() })

/** One automatic Verifier against one human Verifier or audit. */
const judgeAgreementSchema = z.object({
  verifier: verifierDefinitionSchema.pick({ name: true, kind: true, simulated: true }),
  bar: barSchema
    .nullable()
    .describe('Null where it has no minimum and an unknown scale. Then no Trial is compared.'),
  trials: countSchema.describe("Those that have both the Verifier's score and people's."),
  confusion: z.object({
    both_pass: countSchema,
    only_verifier_passes: countSchema,
    only_people_pass: countSchema,
    both_fail: countSchema,
  }),
  kappa: z.number().nullable(),
  interval: intervalSchema.nullable(),
  left_out: z
    .partialRecord(z.enum(['abstained', 'broke', 'unchecked']), countSchema)
    .describe('Graded Trials to which the Verifier gave no score, by cause.'),
  disagreements: z
    .array(trialNameSchema.extend({ verifier: passOrFailSchema, people: passOrFailSchema }))
    .describe('Where one side passes and the other fails, the widest gap in score first.'),
  held_out_only: z
    .literal(true)
    .optional()
    .describe('It dates from after a tuning on the other grades, so only the held-out ones count.'),
})
export type JudgeAgreement = z.infer<typeof judgeAgreementSchema>

const gradeSchema = z.object({
  reviewer: z.string(),
  score: z.number().nullable().describe('Null where no criterion was given a value.'),
  scores: ratingsSchema,
})
export type GivenGrade = z.infer<typeof gradeSchema>

const reviewerAgreementSchema = z.object({
  alpha: z.number().nullable(),
  interval: intervalSchema.nullable(),
  trials: countSchema.describe('Those that several people graded.'),
  reviewers: countSchema,
  split: countSchema.describe('How many of the Trials got unequal grades.'),
  settled: countSchema.describe('How many of those have a final grade.'),
  disagreements: z
    .array(trialNameSchema.extend({ grades: z.array(gradeSchema), final: gradeSchema.nullable() }))
    .describe('Those with no final grade first, and then by the widest spread.'),
})
export type ReviewerAgreement = z.infer<typeof reviewerAgreementSchema>

/** How the grades under one human Verifier or audit agree with the automatic Verifiers, and with each other. */
const agreementSchema = z.object({
  name: z.string(),
  is_audit: z.boolean(),
  bar: barSchema,
  graded: countSchema,
  awaiting: countSchema.describe(
    'Trials that lack a review. They enter no figure, so no reviewer is swayed.',
  ),
  verifiers: z.array(judgeAgreementSchema).describe('Model judges first.'),
  reviewers: reviewerAgreementSchema.nullable(),
})
export type Agreement = z.infer<typeof agreementSchema>

const meanSchema = z.object({
  score: z.number().nullable(),
  interval: intervalSchema.nullable(),
  score_range: intervalSchema,
  tasks: countSchema,
  trials: countSchema,
})
export type GradedMean = z.infer<typeof meanSchema>

const criterionResultSchema = z.object({
  name: z.string(),
  mean: z.number().nullable().describe('In its own units, with the attempts of a Task averaged first.'),
  counts: z
    .array(z.object({ name: z.string(), count: countSchema }))
    .describe('How many grades chose each option, or "cannot tell".'),
})
export type CriterionResult = z.infer<typeof criterionResultSchema>

const agentGradesSchema = z.object({
  agent: agentPlanSchema.pick({ name: true, model: true, harness: true, simulated: true }),
  sent: countSchema,
  graded: countSchema.describe('Trials that have all their reviews.'),
  is_random: z.boolean().describe("What was sent is a random sample of all of the Agent's Trials."),
  people: meanSchema,
  passed: countSchema.nullable().describe('How many reach the pass mark, if there is one.'),
  pinned: meanSchema.describe("The Job's own score, of those of the same Trials that have one."),
  criteria: z.array(criterionResultSchema),
})
export type AgentGrades = z.infer<typeof agentGradesSchema>

/** One version of a Verifier against people's grades. */
const judgeVersionSchema = z.object({
  version: countSchema.describe("From 1, which is the Job's own where it has one."),
  job_id: idSchema,
  created_at: timestampSchema,
  instructions: z.string(),
  model: z.string().nullable(),
  tuning: judgeAgreementSchema.describe('On the grades that may be looked at.'),
  held_out: judgeAgreementSchema.describe('On the rest. It lists no Trial.'),
})

/** All that people's grades under one human Verifier or audit add up to. */
export const reviewResultsSchema = agreementSchema.extend({
  rubric: verifierDefinitionSchema.pick({ criteria: true, minimum: true }).extend({ reviewers: countSchema }),
  compares: auditBatchSchema.shape.audit.shape.compares,
  agents: z.array(agentGradesSchema),
  progress: z
    .array(z.object({ reviewer: z.string(), graded: countSchema, last_at: timestampSchema }))
    .describe('Each reviewer, with how many Trials they have graded.'),
  tuned: z
    .array(z.object({ verifier: z.string(), versions: z.array(judgeVersionSchema) }))
    .describe('The Verifiers that `review tune` has tried other versions of.'),
})
export type ReviewResults = z.infer<typeof reviewResultsSchema>

/** A Verifier's score, corrected by a random audit. */
export const correctedScoreSchema = z.object({
  agent: z.string(),
  verifier: z.string(),
  audit: z.string(),
  score: z
    .number()
    .describe("What people would have given all of the Agent's Tasks, under the audit's rubric."),
  interval: intervalSchema,
  graded: countSchema.describe('The Tasks that people graded.'),
  tasks: countSchema,
  verifier_score: z.number().describe('Before the correction.'),
  is_judge: z.boolean(),
  simulated: z.boolean().describe('The judge is made up.'),
  grades_to_halve: countSchema
    .nullable()
    .describe(
      'Roughly how many more Tasks to grade to halve the interval. Null where all of them would not.',
    ),
  least_width: z
    .number()
    .describe('The share of its width that the interval would keep if every Trial were graded.'),
  held_out_only: judgeAgreementSchema.shape.held_out_only,
  own_tasks_only: z
    .literal(true)
    .optional()
    .describe("The Verifier checks only some of the Agent's Tasks, and every figure is of those."),
})
export type CorrectedScore = z.infer<typeof correctedScoreSchema>
