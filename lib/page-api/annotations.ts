import { authorOf } from '@/lib/api/routes/annotations'
import type { AnnotationEdit } from '@/lib/domain/annotations/edit'
import { getJobLabels } from '@/lib/store/annotations/browse-annotations'
import { editJobAnnotations, editTrialAnnotations } from '@/lib/store/annotations/edit-annotations'
import { declareRead, declareWrite } from './declare'
import { form, ofJob, ofTrial, trialFilter } from './inputs'

const edit = form<AnnotationEdit>()

export const annotationReads = {
  jobLabels: declareRead({ input: ofJob, run: ({ store }, { job_id }) => getJobLabels(store, job_id) }),
}

export const annotationWrites = {
  annotateTrial: declareWrite({
    input: ofTrial.extend({ edit }),
    run: async ({ store, access, reviewer }, input) =>
      void (await editTrialAnnotations(store, input.trial_id, input.edit, authorOf(access, reviewer))),
  }),
  annotateJob: declareWrite({
    input: ofJob.extend({ filter: trialFilter, edit }),
    run: async ({ store, access, reviewer }, { job_id, ...request }) =>
      void (await editJobAnnotations(store, job_id, request, authorOf(access, reviewer))),
  }),
}
