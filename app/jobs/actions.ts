'use server'

import { act, type ActionResult } from '@/app/_lib/act'
import type { JobEdit } from '@/lib/domain/job/edit'
import type { AuditOutcome } from '@/lib/domain/reviews/audit-request'
import { sharedServices } from '@/lib/server/services'
import { type AuditRequest, requestAudit } from '@/lib/store/audits/request-audit'
import { deleteRubric } from '@/lib/store/audits/rubrics'
import { deleteJob } from '@/lib/store/jobs/delete-job'
import { editJob } from '@/lib/store/jobs/edit-job'

export async function editJobAction(jobId: string, edit: JobEdit): Promise<ActionResult<void>> {
  return act((store) => editJob(store, jobId, edit))
}

export async function deleteJobAction(jobId: string): Promise<ActionResult<void>> {
  return act((store) => deleteJob(store, jobId))
}

export async function playExampleAction(): Promise<ActionResult<string>> {
  return act((store) => sharedServices().example.play(store))
}

export async function requestAuditAction(request: AuditRequest): Promise<ActionResult<AuditOutcome>> {
  return act((store) => requestAudit(store, request))
}

export async function deleteRubricAction(name: string): Promise<ActionResult<void>> {
  return act((store) => deleteRubric(store, name))
}
