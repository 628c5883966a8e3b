'use server'

import { act, type ActionResult } from '@/app/_lib/act'
import type { NewJobRequest, RetryRequest } from '@/lib/domain/job/launch'
import { sharedServices } from '@/lib/server/services'

// Each action that makes a Job gives its id.

export async function startJobAction(request: NewJobRequest): Promise<ActionResult<string>> {
  return act((store) => sharedServices().launcher.start(store, request))
}

export async function cancelJobAction(jobId: string): Promise<ActionResult<void>> {
  return act((store) => sharedServices().launcher.cancel(store, jobId))
}

export async function retryJobAction(jobId: string, request: RetryRequest): Promise<ActionResult<void>> {
  return act((store) => sharedServices().launcher.retry(store, jobId, request))
}

export async function rerunJobAction(jobId: string): Promise<ActionResult<string>> {
  return act((store) => sharedServices().launcher.rerunJob(store, jobId))
}

export async function rerunTrialAction(trialId: string): Promise<ActionResult<string>> {
  return act((store) => sharedServices().launcher.rerunTrial(store, trialId))
}

export async function rescoreJobAction(jobId: string, file: string): Promise<ActionResult<string>> {
  return act((store) => sharedServices().launcher.rescore(store, jobId, file))
}
