'use server'

import { isTrialbookError } from '@/lib/domain/errors'
import { sharedServices } from '@/lib/server/services'
import { deleteJob } from '@/lib/store/jobs/delete-job'
import { editJob, type JobEdit } from '@/lib/store/jobs/edit-job'
import { sharedStore } from '@/lib/store/shared-store'

export type ActionResult<Value> = { value: Value } | { refusal: string }

/** A refusal travels as a value, because Next.js hides the message of a thrown error. */
async function toResult<Value>(operation: Promise<Value>): Promise<ActionResult<Value>> {
  try {
    return { value: await operation }
  } catch (error) {
    if (!isTrialbookError(error)) throw error
    return { refusal: error.message }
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
