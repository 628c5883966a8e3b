import type { Command } from 'commander'
import { readSettings } from '@/lib/system/settings'
import { collect, examples, jsonOption } from '../../flags'
import { type OutputOptions, printNote } from '../../output'

async function rescore(
  typedId: string,
  file: string,
  options: OutputOptions & { verifier?: string[] },
): Promise<void> {
  const { withStore } = await import('../../with-store')
  const { toLocalJobId } = await import('../../hosted/local-ids')
  const { pullGrades } = await import('../../hosted/recorded-grades')
  const { findJob } = await import('@/lib/store/jobs/job-row')
  const { showStoredRun } = await import('../../progress/show-run')
  const { rescoreJob } = await import('@/lib/runner/rescore/rescore-job')
  const { findJobToRescore, openStoredJob } = await import('@/lib/store/rescore/open-stored-job')
  await withStore(async (store) => {
    const named = await findJob(store, toLocalJobId(store, typedId))
    const { id } = await findJobToRescore(store, named.id)
    if (id !== named.id)
      printNote(
        `${named.id} is a rescore that lacks some of its original's Trials, so ${id} is scored instead.`,
      )
    await pullGrades(store, id)
    const original = await openStoredJob(store, id)
    const request = { original, file, verifiers: options.verifier }
    await showStoredRun(options, (hooks) => rescoreJob(request, { settings: readSettings(), ...hooks }))
  })
}

export function addJobRescoreCommand(job: Command): void {
  job
    .command('rescore')
    .description(
      "score a Job's stored Trials with a file's Verifiers, as a new Job, without running its Agents",
    )
    .argument('<job-id>', 'an id, or any unique start of one')
    .argument('<file>', 'the edited eval, or a file with only Verifiers')
    .option('--verifier <name>', "run only this Verifier, and keep the Job's others (repeatable)", collect)
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples('job rescore 3f9a my.eval.ts', 'job rescore 3f9a my.eval.ts --verifier tone'),
    )
    .action(rescore)
}
