import { z } from 'zod'
import { annotationEditSchema } from '@/lib/domain/annotations/edit'
import { reviewSchema } from '@/lib/domain/reviews/review'
import { type Access, signedName } from '@/lib/domain/team/access'
import { editedJobSchema, editedTrialSchema, jobLabelsSchema } from '@/lib/results/schemas/annotations'
import { getJobLabels } from '@/lib/store/annotations/browse-annotations'
import { editJobAnnotations, editTrialAnnotations } from '@/lib/store/annotations/edit-annotations'
import { defaultReviewer } from '@/lib/system/default-reviewer'
import { strictTrialFilter } from '../queries'
import { defineRoute } from '../route'

// Strict, since a misspelt filter would otherwise reach every Trial.
const editBody = z.strictObject({
  edit: annotationEditSchema,
  by: reviewSchema.shape.reviewer.optional().describe('Counts only where there is no sign-in.'),
})

/** A server without sign-in listens on loopback alone, so its caller is the person who started it. */
export function authorOf(access: Access, named: string | null | undefined): string {
  return signedName(access) ?? named ?? defaultReviewer()
}

export const annotationRoutes = [
  defineRoute({
    method: 'GET',
    path: '/jobs/{id}/labels',
    summary: "Count a Job's Trials by label",
    reply: jobLabelsSchema,
    handle: ({ store, params }) => getJobLabels(store, params.id),
  }),
  defineRoute({
    method: 'POST',
    path: '/jobs/{id}/annotations',
    summary: 'Add, remove, rename, confirm or reject labels and notes on the Trials that match a filter',
    body: editBody.extend({ filter: strictTrialFilter.optional() }),
    reply: editedJobSchema,
    handle: ({ store, access, params, body: { filter = {}, edit, by } }) =>
      editJobAnnotations(store, params.id, { filter, edit }, authorOf(access, by)),
  }),
  defineRoute({
    method: 'POST',
    path: '/trials/{id}/annotations',
    summary: "Add, remove, rename, confirm or reject a Trial's labels and notes",
    body: editBody,
    reply: editedTrialSchema,
    handle: ({ store, access, params, body: { edit, by } }) =>
      editTrialAnnotations(store, params.id, edit, authorOf(access, by)),
  }),
]
