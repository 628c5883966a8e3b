'use server'

import { isTrialbookError } from '@/lib/domain/errors'
import type { AuditOutcome } from '@/lib/domain/reviews/audit-request'
import { sharedServices } from '@/lib/server/services'
import { type AuditRequest, requestAudit } from '@/lib/store/audits/request-audit'
import { deleteRubric } from '@/lib/store/audits/rubrics'
import { deleteJob } from '@/lib/store/jobs/delete-job'
import type { JobEdit } from '@/lib/domain/job-edit'
import { editJob } from '@/lib/store/jobs/edit-job'
import { sharedStore } from '@/lib/store/shared-store'

export type ActionResult<Value> = { value: Value } | { refusal: string; fields?: Record<string, string> }

/** A refusal travels as a value, because Next.js hides the message of a thrown error. */
async function toResult<Value>(operation: Promise<Value>): Promise<ActionResult<Value>> {
  try {
    return { value: await operation }
  } catch (error) {
    if (!isTrialbookError(error)) throw error
    return { refusal: error.message, fields: error.fields }
  }
}

export async function editJobAction(jobId: string, edit: JobEdit): Promise<ActionResult<void>> {
  return toResult(editJob(sharedStore(), jobId, edit))
}

export async function deleteJobAction(jobId: string): Promise<ActionResult<void>> {
  return toResult(deleteJob(sharedStore(), jobId))
}

export async function playExampleAction(): Promise<ActionResult<string>> {
  return toResult(sharedServices().playExample())
}

export async function requestAuditAction(request: AuditRequest): Promise<ActionResult<AuditOutcome>> {
  return toResult(requestAudit(sharedStore(), request))
}

export async function deleteRubricAction(name: string): Promise<ActionResult<void>> {
  return toResult(deleteRubric(sharedStore(), name))
}
