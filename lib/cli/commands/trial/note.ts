import type { Command } from 'commander'
import { addAnnotationFlags, type AnnotationOptions, citeOption } from '../../annotation-flags'
import { examples } from '../../flags'

async function note(id: string, text: string, options: AnnotationOptions): Promise<void> {
  const { annotateTrial } = await import('../../annotate')
  if (options.remove) {
    const named = /^ann_[0-9a-f]{24}$/.test(text) ? { ids: [text] } : { note: text }
    return annotateTrial(id, { action: 'remove', ...named }, options)
  }
  return annotateTrial(id, { action: 'add', note: text, sequence: options.cite }, options)
}

export function addTrialNoteCommand(trial: Command): void {
  const command = trial
    .command('note')
    .description('write a note on a Trial, or on one of its records')
    .argument('<trial-id>', 'an id, or any unique start of one')
    .argument('<text>', 'the note')
    .addOption(citeOption())
    .option('--remove', 'remove the note with this text, or with this id, which `trial show` prints')
  addAnnotationFlags(command)
    .addHelpText('after', examples('trial note 8c21 "It never read the error" --cite 7'))
    .action(note)
}
