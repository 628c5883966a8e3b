import { realpathSync } from 'node:fs'
import { basename } from 'node:path'
import { pinCode } from '../pins/code-pins'
import { type Snapshot, takeSnapshot } from '../pins/snapshot'
import { SourceFiles } from '../pins/source-file'
import { type EvalPlan, planEval } from '../plan'
import { loadEval } from './load-eval'
import { type Overrides, type ResolvedEval, resolveEval } from './resolve-eval'

export interface PreparedEval {
  resolved: ResolvedEval
  plan: EvalPlan
  snapshot: Snapshot
}

/** Loads, checks and pins an eval file. Its `setup` is not run, and nothing is spent. */
export async function prepareEval(file: string, overrides: Overrides): Promise<PreparedEval> {
  const definition = await loadEval(file)
  const resolved = resolveEval(definition, basename(file).replace(/(\.eval)?\.\w+$/, ''), overrides)
  const path = realpathSync(file)
  const sources = new SourceFiles()
  const plan = planEval(resolved, pinCode(path, definition, sources))
  return { resolved, plan, snapshot: takeSnapshot(path, sources) }
}
