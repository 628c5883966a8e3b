import { type Command, Option } from 'commander'
import type { AnnotationEdit } from '@/lib/domain/annotations/edit'
import { hostedOption, jsonOption, wholeNumber } from './flags'
import type { HostedOptions } from './hosted/look-up'
import type { OutputOptions } from './output'

export interface AnnotationOptions extends OutputOptions, HostedOptions {
  by?: string
  cite?: number
  remove?: boolean
  confirm?: boolean
  reject?: boolean
  renameTo?: string
}

export function citeOption(): Option {
  return new Option('--cite <record>', 'put it on the record with this number')
    .argParser(wholeNumber(1))
    .conflicts(['remove', 'confirm', 'reject'])
}

export function addAnnotationFlags(command: Command): Command {
  return command
    .option('--by <name>', "your name (default: git's user.name, or else your login)")
    .addOption(hostedOption())
    .addOption(jsonOption())
}

export function labelEditOf(labels: string[], options: AnnotationOptions): AnnotationEdit {
  const { cite, remove, confirm, reject, renameTo } = options
  if (renameTo !== undefined) return { action: 'rename', labels, to: renameTo }
  if (confirm || reject) return { action: confirm ? 'confirm' : 'reject', labels }
  return remove ? { action: 'remove', labels } : { action: 'add', labels, sequence: cite }
}
