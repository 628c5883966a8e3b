import { MediaFiles } from '@/lib/formats/media/media-files'
import { readEvidence } from '@/lib/runner/verifiers/evidence'
import { defineVerifier } from '@/lib/runner/verifiers/define'
import { prepareVerifier, runVerifiers, type VerifierArtifact } from '@/lib/runner/verifiers/verify'
import type { Evidence, Verifier } from '@/lib/sdk'

export function composeEvidence({ episode = [], ...changes }: Partial<Evidence> = {}): Evidence {
  const task = { name: 'one', input: 'Hello?', expected: 'Hi', tags: [], metadata: {} }
  return readEvidence(JSON.stringify({ task, output: 'Hi', state: null, ...changes }), episode)
}

export function define(verifier: Verifier) {
  return defineVerifier(verifier, { own: () => 'code', setup: () => 'setup' })
}

/** Runs one Verifier on stored evidence alone: there is no eval, Agent or Environment. */
export async function verify(verifier: Verifier, evidence = composeEvidence()) {
  const ready = await prepareVerifier(verifier, define(verifier), undefined)
  const artifacts: VerifierArtifact[] = []
  const { results, status } = await runVerifiers(
    [ready],
    evidence,
    { cancel: new AbortController().signal, media: new MediaFiles() },
    (_, log) => {
      if (log) artifacts.push(log)
    },
  )
  return { artifacts, status, result: results[0] }
}
