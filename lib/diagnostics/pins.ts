import type { Receipt } from '@/lib/domain/trial/execution'
import { type Finding, finding, listOf, RECEIPT_LINK } from './finding'

const RELEASE_SUFFIX = /(-(latest|\d{4}-\d\d-\d\d|\d{8}|\d{4}|00\d))?(-v\d-\d)?$/

function splitModel(model: string): { family: string; release: string } {
  const name = model
    .toLowerCase()
    .replace(/^.*(\/|--)|:[a-z]+$/g, '')
    .replace(/^([a-z]+\.)+(?=[a-z])/, '')
    .replace(/[._:@]/g, '-')
  const stem = name.replace(RELEASE_SUFFIX, '')
  const parts = stem.split('-')
  // Gateways put the version before or after the name.
  const family = [
    ...parts.filter((part) => /^\D/.test(part)),
    ...parts.filter((part) => /^\d/.test(part)),
  ].join('-')
  return { family, release: /^-\d[\d-]*\d/.exec(name.slice(stem.length))?.[0].replaceAll('-', '') ?? '' }
}

/** Providers drop their own prefix, and answer an alias with a dated release. Two dated releases differ. */
export function isSameModel(requested: string, answered: string): boolean {
  const [asked, got] = [splitModel(requested), splitModel(answered)]
  return asked.family === got.family && (!asked.release || !got.release || asked.release === got.release)
}

function checkModel({ requested, answered }: Receipt['model'], isImport: boolean): Finding {
  if (answered.length === 0) {
    if (requested !== null)
      return finding('unrecorded', `${requested} was requested. No answer that names a model is recorded.`)
    return isImport
      ? finding('unrecorded', 'Model: not recorded.')
      : finding('note', 'This Agent declares no model.')
  }
  if (requested === null) {
    return finding('unrecorded', `${listOf(answered)} answered. Which model was requested: not recorded.`)
  }
  const others = answered.filter((model) => !isSameModel(requested, model))
  if (others.length === 0)
    return finding('ok', `${requested} was requested, and ${listOf(answered)} answered.`)
  // Elsewhere an Agent may have several models, of which its source names the main one.
  if (isImport && others.length < answered.length) {
    return finding('note', `${requested} answered as requested, and so did ${listOf(others)}.`, RECEIPT_LINK)
  }
  return finding(
    'problem',
    `${requested} was requested, but the responses name ${listOf(others)}.`,
    RECEIPT_LINK,
  )
}

function checkEndpoint({ requested, endpoint }: Receipt['model'], isImport: boolean): Finding[] {
  if (endpoint !== null) return [finding('ok', `The endpoint was ${endpoint}.`)]
  return requested === null && !isImport ? [] : [finding('unrecorded', 'Endpoint: not recorded.')]
}

export function checkPins(receipt: Receipt, isImport: boolean): Finding[] {
  const { benchmark, task_pin, verifier_digests, model } = receipt
  const parts: Record<string, (string | null)[]> = {
    Benchmark: [benchmark.content_hash],
    Task: [task_pin.content_hash],
    Environment: task_pin.environment === null && !isImport ? [] : [task_pin.environment],
    Agent: [receipt.agent_digest],
    Harness: [receipt.harness_digest],
    Verifiers: verifier_digests,
  }
  const present = Object.entries(parts).filter(([, digests]) => digests.length > 0)
  const pinned = present.filter(([, digests]) => !digests.includes(null)).map(([name]) => name)
  const unpinned = present.map(([name]) => name).filter((name) => !pinned.includes(name))
  return [
    finding('ok', `The exact version is recorded for the ${listOf(pinned)}.`, RECEIPT_LINK),
    ...(unpinned.length > 0
      ? [finding('unrecorded', `No version is recorded for the ${listOf(unpinned)}.`)]
      : []),
    checkModel(model, isImport),
    ...checkEndpoint(model, isImport),
  ]
}
