import { countOf, formatCount } from '@/lib/values/format'
import { type EvidenceLink, type Finding, finding, recordLink } from './finding'
import { MAX_HIDDEN_VALUES } from './hidden-values'
import type { Leak, LeakScan } from './leak-scan'

const SOURCE_NAMES = {
  expected: 'the answer key',
  info: "the Environment's info",
  view: "the Environment's view",
}

const LIMITS =
  'The search is for whole values, word for word: answers of 4 or more letters or digits, and info and view values of ' +
  '10 or more (5 with a digit). It misses a paraphrase, an image, a tool description, and a value that the Agent knew already.'

const IMPORT_LIMIT =
  'In an import, a one-word answer in a system message is taken for one of the choices on offer.'

function reportLeak({ source, sequence, text, request }: Leak): Finding {
  const origin: EvidenceLink =
    sequence === null
      ? { label: 'Answer key', to: { kind: 'tab', tab: 'task' } }
      : recordLink(sequence, `Hidden in record ${sequence}`)
  return finding(
    'problem',
    `Possible leak: "${text}", from ${SOURCE_NAMES[source]}, was sent to the model before the Agent had come across it.`,
    origin,
    recordLink(request, `Request in record ${request}`),
  )
}

function reportScan({ leaks, recorded_requests, hidden_values }: LeakScan): Finding[] {
  if (hidden_values === 0) {
    return [finding('note', 'The answer key, info and views hold no value distinctive enough to look for.')]
  }
  const found = leaks.first.map(reportLeak)
  const more = leaks.total - found.length
  if (more > 0) found.push(finding('note', `${countOf(more, 'more value')} may have leaked too.`))
  const scope = `${countOf(hidden_values, 'hidden value')} in ${countOf(recorded_requests, 'recorded request')}`
  if (found.length === 0) found.push(finding('ok', `No leak found, in a search for ${scope}.`))
  return [...found, finding('note', LIMITS)]
}

export function checkLeaks(scan: LeakScan, recordCount: number, isImport: boolean): Finding[] {
  const { recorded_requests, reconstructed_requests, too_many_values, last_sequence } = scan
  const findings = recorded_requests > 0 ? reportScan(scan) : []
  if (isImport && recorded_requests > 0 && scan.hidden_values > 0)
    findings.push(finding('note', IMPORT_LIMIT))
  if (reconstructed_requests > 0) {
    const requests = countOf(reconstructed_requests, 'request was', 'requests were')
    findings.push(
      finding('unrecorded', `${requests} not kept as sent, and so could not be checked for leaks.`),
    )
  }
  if (too_many_values) {
    findings.push(
      finding('unchecked', `Only the first ${formatCount(MAX_HIDDEN_VALUES)} hidden values were looked for.`),
    )
  }
  if (last_sequence < recordCount) {
    const read = `${formatCount(last_sequence)} of its ${countOf(recordCount, 'record')}`
    findings.push(
      finding('unchecked', `The episode is so large that only the first ${read} were checked for leaks.`),
    )
  }
  return findings.length > 0
    ? findings
    : [finding('note', 'No request to a model is on record, so there is none to check.')]
}
