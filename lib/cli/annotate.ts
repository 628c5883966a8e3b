import type { AnnotationEdit } from '@/lib/domain/annotations/edit'
import { getJobLabels } from '@/lib/store/annotations/browse-annotations'
import { editJobAnnotations, editTrialAnnotations } from '@/lib/store/annotations/edit-annotations'
import { defaultReviewer } from '@/lib/system/default-reviewer'
import type { AnnotationOptions } from './annotation-flags'
import { lookUp } from './hosted/look-up'
import { printResult } from './output'
import { formatEditedJob, formatEditedTrial, formatJobLabels } from './text/annotations'
import { readTrialFilter, type TrialFilterFlags } from './trial-filter-flags'

export async function annotateTrial(
  typedId: string,
  edit: AnnotationEdit,
  options: AnnotationOptions,
): Promise<void> {
  const by = options.by?.trim() || defaultReviewer()
  const { result } = await lookUp('Trial', typedId, options, {
    local: (store, id) => editTrialAnnotations(store, id, edit, by),
    hosted: (project) => project.annotateTrial(typedId, { edit, by }),
  })
  printResult(result, options, formatEditedTrial)
}

export async function annotateJob(
  typedId: string,
  edit: AnnotationEdit,
  options: AnnotationOptions & TrialFilterFlags,
): Promise<void> {
  const by = options.by?.trim() || defaultReviewer()
  const filter = await readTrialFilter(options)
  const { result } = await lookUp('Job', typedId, options, {
    local: (store, id) => editJobAnnotations(store, id, { filter, edit }, by),
    hosted: (project) => project.annotateJob(typedId, { filter, edit, by }),
  })
  printResult(result, options, formatEditedJob)
}

export async function showJobLabels(typedId: string, options: AnnotationOptions): Promise<void> {
  const { result } = await lookUp('Job', typedId, options, {
    local: getJobLabels,
    hosted: (project) => project.getLabels(typedId),
  })
  printResult(result, options, formatJobLabels)
}
