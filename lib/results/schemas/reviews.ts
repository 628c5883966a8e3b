import { z } from 'zod'
import { verifierDefinitionSchema } from '@/lib/domain/job/plan'
import { auditBatchSchema } from '@/lib/domain/reviews/audit'
import { reviewSchema } from '@/lib/domain/reviews/review'
import { criterionSchema } from '@/lib/domain/scoring/rubric'
import { countSchema, idSchema } from '@/lib/values/scalars'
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
      }),
      awaited: z.boolean(),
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
  left_out: z
    .partialRecord(z.enum(['abstained', 'broke', 'unchecked']), countSchema)
    .describe('Graded Trials to which the Verifier gave no score, by cause.'),
  disagreements: z
    .array(trialNameSchema.extend({ verifier: passOrFailSchema, people: passOrFailSchema }))
    .describe('Where one side passes and the other fails, the widest gap in score first.'),
})
export type JudgeAgreement = z.infer<typeof judgeAgreementSchema>

const reviewerAgreementSchema = z.object({
  alpha: z.number().nullable(),
  trials: countSchema.describe('Those that several people graded.'),
  reviewers: countSchema,
  split: countSchema.describe('How many of the Trials got unequal grades.'),
  disagreements: z
    .array(trialNameSchema.extend({ grades: z.array(z.object({ reviewer: z.string(), score: z.number() })) }))
    .describe('The widest spread first.'),
})
export type ReviewerAgreement = z.infer<typeof reviewerAgreementSchema>

/** How the grades under one human Verifier or audit agree with the automatic Verifiers, and with each other. */
export const agreementSchema = z.object({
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
