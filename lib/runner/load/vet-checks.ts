import { messageOf, TrialbookError } from '@/lib/domain/errors'
import { countOf } from '@/lib/values/format'
import { withoutSecrets } from '../models/keys'
import { builtInOf } from '../verifiers/built-in'
import { appliesTo, type ResolvedEval } from './resolve-eval'

/**
 * Tries the ready checks' arguments before anything is spent. A fault in the check itself is refused. One in some
 * Tasks gives a warning, since the others can be scored.
 */
export async function vetChecks({ verifiers, tasks }: ResolvedEval): Promise<string[]> {
  const warnings: string[] = []
  for (const verifier of verifiers) {
    const builtIn = builtInOf(verifier)
    if (!builtIn) continue
    const scored = [...tasks.values()].filter((task) => appliesTo(verifier, task))
    const faults: string[] = []
    for (const task of builtIn.needsTask ? scored : scored.slice(0, 1)) {
      try {
        await builtIn.vet(task)
      } catch (error) {
        const fault = withoutSecrets(messageOf(error))
        if (!builtIn.needsTask)
          throw new TrialbookError('invalid_input', `The check "${verifier.name}": ${fault}`)
        faults.push(fault.includes(`"${task.name}"`) ? fault : `on "${task.name}", ${fault}`)
      }
    }
    if (faults.length > 0)
      warnings.push(
        `The check "${verifier.name}" cannot score ${countOf(faults.length, 'Task')}: ${faults[0]}`,
      )
  }
  return warnings
}
