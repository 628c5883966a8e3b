import { z } from 'zod'
import type { NewJobRequest, RetryRequest } from '@/lib/domain/job/launch'
import { listWorkers } from '@/lib/store/queue/workers'
import { declareRead, declareWrite } from './declare'
import { form, nothing, ofJob, ofTrial } from './inputs'

export const launchReads = {
  workers: declareRead({ input: nothing, run: ({ store }) => listWorkers(store) }),
  /** What this server can start, in this project. */
  launchChoices: declareRead({
    input: nothing,
    run: async ({ store, services: { launcher, example } }) => ({
      hasEvals: launcher.hasEvals,
      hasExample: example.landsIn(store),
    }),
  }),
  evals: declareRead({ input: nothing, run: ({ services }) => services.launcher.listEvals() }),
  jobControls: declareRead({
    input: ofJob,
    run: ({ store, services }, { job_id }) => services.launcher.readControls(store, job_id),
  }),
}

/** Each that makes a Job gives its id. */
export const launchWrites = {
  /** It changes nothing, but it runs the file, which no other site may bring about. */
  loadEval: declareWrite({
    isIdempotent: true,
    input: z.object({ file: z.string() }),
    run: ({ store, services, signal }, { file }) => services.launcher.readChoices(store, file, signal),
  }),
  /** This too only runs the file. */
  previewReuse: declareWrite({
    isIdempotent: true,
    input: form<NewJobRequest>(),
    run: ({ store, services, signal }, request) => services.launcher.previewReuse(store, request, signal),
  }),
  playExample: declareWrite({
    isIdempotent: true,
    input: nothing,
    run: ({ store, services }) => services.example.play(store),
  }),
  startJob: declareWrite({
    input: form<NewJobRequest>(),
    run: ({ store, services }, request) => services.launcher.start(store, request),
  }),
  cancelJob: declareWrite({
    input: ofJob,
    run: ({ store, services }, { job_id }) => services.launcher.cancel(store, job_id),
  }),
  retryJob: declareWrite({
    canBeWithdrawn: true,
    input: ofJob.extend({ request: form<RetryRequest>() }),
    run: ({ store, services, commit }, { job_id, request }) =>
      services.launcher.retry(store, job_id, request, commit),
  }),
  rerunJob: declareWrite({
    canBeWithdrawn: true,
    input: ofJob,
    run: ({ store, services, commit }, { job_id }) => services.launcher.rerunJob(store, job_id, commit),
  }),
  rerunTrial: declareWrite({
    canBeWithdrawn: true,
    input: ofTrial,
    run: ({ store, services, commit }, { trial_id }) => services.launcher.rerunTrial(store, trial_id, commit),
  }),
  rescoreJob: declareWrite({
    canBeWithdrawn: true,
    input: ofJob.extend({ file: z.string() }),
    run: ({ store, services, commit }, { job_id, file }) =>
      services.launcher.rescore(store, job_id, file, commit),
  }),
}
