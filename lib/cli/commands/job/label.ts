import { type Command, Option } from 'commander'
import { TrialbookError } from '@/lib/domain/errors'
import { isFiltered } from '@/lib/domain/trial/filter'
import { addAnnotationFlags, type AnnotationOptions, labelEditOf } from '../../annotation-flags'
import { examples, JOB_ID_HELP } from '../../flags'
import { addTrialFilterFlags, readTrialFilter, type TrialFilterFlags } from '../../trial-filter-flags'

type LabelOptions = AnnotationOptions & TrialFilterFlags & { note?: string }

async function label(id: string, names: string[], options: LabelOptions): Promise<void> {
  const { annotateJob, showJobLabels } = await import('../../annotate')
  const edit = labelEditOf(names, options)
  if (edit.action === 'remove') return annotateJob(id, { ...edit, note: options.note }, options)
  if (edit.action !== 'add') return annotateJob(id, edit, options)
  if (names.length > 0 || options.note !== undefined)
    return annotateJob(id, { ...edit, note: options.note }, options)
  if (isFiltered(await readTrialFilter(options)))
    throw new TrialbookError('usage', 'Name a label, or give a --note, for the Trials that match.')
  return showJobLabels(id, options)
}

export function addJobLabelCommand(job: Command): void {
  const command = job
    .command('label')
    .description("count a Job's labels, or label all the Trials that match a filter")
    .argument('<job-id>', JOB_ID_HELP)
    .argument('[name...]', 'one or more labels; with none, it only counts')
    .addOption(new Option('--note <text>', 'write this note on each Trial').conflicts('renameTo'))
    .option('--remove', 'take these labels, or this note, off')
    .addOption(
      new Option('--rename-to <name>', 'rename these labels, or merge them into one').conflicts('remove'),
    )
  addAnnotationFlags(addTrialFilterFlags(command))
    .addHelpText(
      'after',
      examples(
        'job label latest',
        'job label latest "out of turns" --stop max_turns',
        'job label latest loops looping --rename-to loop',
      ),
    )
    .action(label)
}
