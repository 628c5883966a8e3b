import { z } from 'zod'
import { listScans } from '@/lib/store/scans/get-scan-report'
import { declareRead, declareWrite } from './declare'
import { nothing, ofJob, trialFilter } from './inputs'

export const scanReads = {
  scans: declareRead({ input: ofJob, run: ({ store }, { job_id }) => listScans(store, job_id) }),
  /** The only ones that a page may choose. */
  scanModels: declareRead({ input: nothing, run: async ({ services }) => services.launcher.scans.models }),
  scanEstimate: declareRead({
    input: ofJob.extend({ model: z.string(), finds_kinds: z.boolean(), ...trialFilter.shape }),
    run: ({ store, services }, { job_id, model, finds_kinds: findsKinds, ...filter }) =>
      services.launcher.scans.estimate(store, job_id, { model, findsKinds, filter }),
  }),
}

/** A scan is cancelled, resumed and deleted as any Job is. */
export const scanWrites = {
  startScan: declareWrite({
    input: ofJob.extend({
      model: z.string(),
      filter: trialFilter,
      ask: z.object({ question: z.string(), label: z.string() }).nullable(),
      maxSpendUsd: z.number().nullable(),
    }),
    run: ({ store, services }, { job_id, ...request }) =>
      services.launcher.scans.start(store, job_id, request),
  }),
}
