import { z } from 'zod'
import { gradesShownTo, jobGradesSchema } from '@/lib/domain/reviews/grades'
import { reviewSchema } from '@/lib/domain/reviews/review'
import { reviewerOf } from '@/lib/domain/reviews/reviewer'
import { signedName } from '@/lib/domain/team/access'
import { withdrawAudit } from '@/lib/store/audits/withdraw-audit'
import { findJob } from '@/lib/store/jobs/job-row'
import { listGrades } from '@/lib/store/reviews/list-grades'
import { listOpenReviews } from '@/lib/store/reviews/queue/list-open-reviews'
import { answerRequest, findRequestedSlot, listRequestsOfTrial } from '@/lib/store/reviews/review-requests'
import {
  openReviewSchema,
  reviewRequestsSchema,
  submittedReviewSchema,
  withdrawalSchema,
} from '@/lib/results/schemas/reviews'
import { pageQuery, viewerQuery } from '../queries'
import { defineRoute } from '../route'

const submissionBody = reviewSchema
  .pick({ scores: true, citations: true, corrects: true, settles: true })
  .extend({
    feedback: reviewSchema.shape.feedback.nullish(),
    reviewer: reviewSchema.shape.reviewer.optional().describe('Needed only where there is no sign-in.'),
    idempotency_key: z
      .string()
      .optional()
      .describe('A review is known by its content, so a repeat is stored once under any key, or none.'),
  })

/** All need a member: they name Jobs and give scores, and a reviewer grades blind. */
export const gradingRoutes = [
  defineRoute({
    method: 'GET',
    path: '/reviews',
    summary: 'List all that awaits review',
    query: z.strictObject({ status: z.literal('awaiting_review').optional(), job: z.string().optional() }),
    reply: z.array(openReviewSchema),
    handle: ({ store, query }) => listOpenReviews(store, query.job),
  }),
  defineRoute({
    method: 'POST',
    path: '/reviews/{id}/submissions',
    summary: 'Grade a Trial, correct a grade or give a final one, as whoever made the token',
    body: submissionBody,
    reply: submittedReviewSchema,
    handle: async ({ store, access, params, body }) =>
      answerRequest(store, {
        ...body,
        ...(await findRequestedSlot(store, params.id)),
        feedback: body.feedback ?? '',
        reviewer: reviewerOf(signedName(access), body.reviewer),
      }),
  }),
  defineRoute({
    method: 'POST',
    path: '/jobs/{id}/withdrawals',
    summary: "Take an audit's ungraded Trials out of the queue",
    body: z.object({ audit: z.string() }),
    reply: withdrawalSchema,
    handle: ({ store, params, body }) => withdrawAudit(store, params.id, body.audit),
  }),
  defineRoute({
    method: 'GET',
    path: '/trials/{id}/review-requests',
    summary: 'List what a Trial awaits or was graded under',
    query: viewerQuery,
    reply: reviewRequestsSchema,
    async handle({ store, access, params, query }) {
      const reviewer = signedName(access)
      return {
        reviewer,
        items: await listRequestsOfTrial(store, params.id, reviewer ?? query.reviewer ?? null),
      }
    },
  }),
  defineRoute({
    method: 'GET',
    path: '/jobs/{id}/grades',
    summary:
      "List a Job's audits and reviews, by Trial. Until a Trial has all its reviews, only the caller's own",
    query: pageQuery.extend(viewerQuery.shape),
    reply: jobGradesSchema,
    async handle({ store, access, params, query }) {
      const { id, plan } = await findJob(store, params.id)
      return gradesShownTo(
        signedName(access) ?? query.reviewer ?? null,
        plan.verifiers,
        await listGrades(store, id, query),
      )
    },
  }),
]
