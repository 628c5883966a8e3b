import type { Command } from 'commander'
import { isTrialbookError, TrialbookError } from '@/lib/domain/errors'
import { examples, hostedOption, JOB_ID_HELP, jsonOption } from '../../flags'
import type { HostedOptions } from '../../hosted/look-up'
import { type OutputOptions, printNote, printResult } from '../../output'

function failHalfWay(error: unknown): never {
  if (!isTrialbookError(error)) throw error
  const message = `The Job was tagged on this machine, but not in the hosted project. ${error.message}`
  throw new TrialbookError(error.code, message, { cause: error })
}

async function addTags(
  typedId: string,
  tags: string[],
  options: OutputOptions & HostedOptions,
): Promise<void> {
  const { lookUp } = await import('../../hosted/look-up')
  const { findRecording } = await import('../../hosted/recorded-grades')
  const { tagJob } = await import('@/lib/store/jobs/edit-job')
  const { result } = await lookUp('Job', typedId, options, {
    async local(store, id) {
      const tagged = await tagJob(store, id, tags)
      const recording = await findRecording(store, id)
      await recording?.hosted.tagJob(recording.id, tags).catch(failHalfWay)
      if (recording)
        printNote(`Also tagged ${recording.id} in the hosted project at ${recording.hosted.site}`)
      return tagged
    },
    hosted: (project) => project.tagJob(typedId, tags),
  })
  printResult(result, options, (job) => `Tags of ${job.id}: ${job.tags.join(', ')}`)
}

export function addJobTagCommand(job: Command): void {
  job
    .command('tag')
    .description('add tags to a Job, and to its copy in the hosted project')
    .argument('<job-id>', JOB_ID_HELP)
    .argument('<tag...>', 'one or more tags; latest:TAG then names this Job')
    .addOption(hostedOption())
    .addOption(jsonOption())
    .addHelpText('after', examples('job tag latest good'))
    .action(addTags)
}
