import { randomUUID } from 'node:crypto'
import { realpathSync } from 'node:fs'
import { basename } from 'node:path'
import { digestOfValue } from '@/lib/values/hash'
import type { EvalTerms } from '../child/protocol'
import { programOf } from '../harnesses/command/program'
import { pinCode } from '../pins/code-pins'
import { type Snapshot, takeSnapshot } from '../pins/snapshot'
import { SourceFiles } from '../pins/source-file'
import { type EvalPlan, planEval } from '../plan'
import { assertEval } from './eval-schema'
import { loadEval } from './load-eval'
import { findParameterWarnings } from './parameter-warnings'
import { type Overrides, type ResolvedEval, resolveEval } from './resolve-eval'

export interface PreparedEval {
  resolved: ResolvedEval
  plan: EvalPlan
  snapshot: Snapshot
}

function nameOf(file: string): string {
  return basename(file).replace(/(\.eval|\.test)?\.\w+$/, '')
}

/** Loads, checks and pins an eval file. Its `setup` is not run, and nothing is spent. */
export async function prepareEval(
  file: string,
  overrides: Overrides,
  sdk: object,
  sources = new SourceFiles(),
): Promise<PreparedEval> {
  const definition = await loadEval(file, sdk, overrides)
  const resolved = resolveEval(definition, nameOf(file), overrides)
  const path = realpathSync(file)
  const programFiles = resolved.agents.flatMap(({ harness }) => programOf(harness)?.pinFiles() ?? [])
  const plan = planEval(resolved, pinCode(path, definition, sources))
  return { resolved, plan, snapshot: takeSnapshot(path, sources, programFiles) }
}

/** Nothing shows what a function in memory closes over, so its code gets pins that equal no other Job's. */
export function prepareDefinition(
  definition: unknown,
  caller: string | null,
  overrides: Overrides,
): PreparedEval {
  assertEval(definition, 'The eval given to runJob')
  const evalFile = basename(caller ?? 'runJob')
  const resolved = resolveEval(definition, nameOf(evalFile), overrides)
  const unknown = randomUUID()
  const pin = (part: string) => (index?: number) => digestOfValue({ unknown, part, index })
  const pins = {
    environment: pin('environment'),
    setup: pin('setup'),
    verifier: pin('verifier'),
    harness: pin('harness'),
    prompt: pin('prompt'),
  }
  return { resolved, plan: planEval(resolved, pins), snapshot: { evalFile, files: new Map() } }
}

export function termsOf({ resolved }: PreparedEval): EvalTerms {
  const { concurrency, limits, agents } = resolved
  const modelFreeAgents = agents.filter((agent) => agent.modelFree).map(({ name }) => name)
  const onlyTagged = new Map(resolved.verifiers.map((verifier) => [verifier.name, verifier.onlyTagged]))
  const warnings = findParameterWarnings(resolved.definition)
  return { concurrency, onlyTagged, seconds: limits.seconds, modelFreeAgents, warnings }
}
