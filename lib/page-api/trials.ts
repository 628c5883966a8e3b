import { posix } from 'node:path'
import { Readable } from 'node:stream'
import { z } from 'zod'
import { download, plainText } from '@/lib/api/download'
import { auditArtifacts } from '@/lib/store/diagnostics/audit-artifacts'
import { findLeaks } from '@/lib/store/diagnostics/find-leaks'
import { getDiagnosticFacts } from '@/lib/store/diagnostics/get-diagnostic-facts'
import { listCallUsage } from '@/lib/store/episodes/list-call-usage'
import { exportTrial } from '@/lib/store/export/export-trial'
import { getNeighbours } from '@/lib/store/trials/get-neighbours'
import { getTrial, getTrialForViewer } from '@/lib/store/trials/get-trial'
import { openArtifact, previewArtifact } from '@/lib/store/trials/open-artifact'
import { TRIAL_EXPORT_FORMATS } from '@/lib/viewing/export-formats'
import { cutTrial, wholeField } from './cut-trial'
import { declareRead } from './declare'
import { ofExecution, ofTrial, pageNumber, trialQuery } from './inputs'
import { pageRequest } from './paging'

const ofArtifact = ofExecution.extend({ path: z.string() })

export const trialReads = {
  trial: declareRead({
    input: ofTrial,
    async run({ store, access, reviewer }, { trial_id }) {
      const viewed = await getTrialForViewer(store, trial_id, reviewer)
      return { ...viewed, ...cutTrial(viewed, access.person && store.projectId) }
    },
  }),
  trialField: declareRead({
    input: ofTrial.extend({ path: z.string() }),
    run: async ({ store }, { trial_id, path }) =>
      plainText(wholeField(await getTrial(store, trial_id), path)),
  }),
  neighbours: declareRead({
    input: ofTrial.extend(trialQuery.shape),
    run: ({ store }, { trial_id, ...query }) => getNeighbours(store, trial_id, query),
  }),
  trialExport: declareRead({
    input: ofExecution.extend({ format: z.enum(TRIAL_EXPORT_FORMATS) }),
    async run({ store }, { trial_id, execution_id: executionId, format }) {
      const { fileName, json } = await exportTrial(store, trial_id, { format, executionId })
      return download(fileName, Readable.from(Buffer.from(json)))
    },
  }),
  calls: declareRead({
    input: ofExecution.extend({ page: pageNumber }),
    run: ({ store }, { page, ...key }) => listCallUsage(store, key, pageRequest(page)),
  }),
  artifact: declareRead({
    input: ofArtifact,
    run: async ({ store }, { path, ...key }) =>
      download(posix.basename(path), await openArtifact(store, key, path)),
  }),
  artifactPreview: declareRead({
    input: ofArtifact,
    run: ({ store }, { path, ...key }) => previewArtifact(store, key, path),
  }),
  diagnosticFacts: declareRead({
    input: ofExecution,
    run: ({ store }, key) => getDiagnosticFacts(store, key),
  }),
  artifactAudit: declareRead({
    input: ofExecution,
    run: ({ store, signal }, key) => auditArtifacts(store, key, signal),
  }),
  leaks: declareRead({ input: ofExecution, run: ({ store, signal }, key) => findLeaks(store, key, signal) }),
}
