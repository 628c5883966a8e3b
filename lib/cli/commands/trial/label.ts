import { type Command, Option } from 'commander'
import { addAnnotationFlags, type AnnotationOptions, citeOption, labelEditOf } from '../../annotation-flags'
import { examples } from '../../flags'

export function addTrialLabelCommand(trial: Command): void {
  const command = trial
    .command('label')
    .description('label a Trial, or check a label that a model gave it')
    .argument('<trial-id>', 'an id, or any unique start of one')
    .argument('<name...>', 'one or more labels')
    .addOption(citeOption())
    .option('--remove', 'take these labels off the Trial')
    .addOption(new Option('--confirm', 'say that the model was right').conflicts(['remove', 'reject']))
    .addOption(new Option('--reject', 'say that the model was wrong').conflicts('remove'))
  addAnnotationFlags(command)
    .addHelpText('after', examples('trial label 8c21 "gave up" loop', 'trial label 8c21 loop --remove'))
    .action(async (id: string, names: string[], options: AnnotationOptions) =>
      (await import('../../annotate')).annotateTrial(id, labelEditOf(names, options), options),
    )
}
