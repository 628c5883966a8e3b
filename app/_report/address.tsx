import { createLoader } from 'nuqs'
import { unstable_createAdapterProvider as createAdapterProvider } from 'nuqs/adapters/custom'
import { useMemo, useSyncExternalStore } from 'react'
import { flushSync } from 'react-dom'
import { trialQueryParsers } from '@/components/job/trial-query'
import { findJob, findTrial, listTrials } from './contents'

// A report keeps the app's own addresses in its fragment, as in report.html#/jobs/ID?tab=trials.

interface Address {
  path: string
  jobId?: string
  trialId?: string
  params: URLSearchParams
}

const loadTrialQuery = createLoader(trialQueryParsers)

function parseAddress(href: string): Address {
  const [, path = '', search] = /^([^?#]*)\??([^#]*)/.exec(href) ?? []
  const [, kind, id] = path.split('/')
  const params = new URLSearchParams(search)
  return { path, params, ...(kind === 'jobs' && { jobId: id }), ...(kind === 'trials' && { trialId: id }) }
}

function subscribe(onChange: () => void): () => void {
  window.addEventListener('popstate', onChange)
  return () => window.removeEventListener('popstate', onChange)
}

export function useAddress(): Address {
  const fragment = useSyncExternalStore(subscribe, () => location.hash.slice(1))
  return useMemo(() => parseAddress(fragment), [fragment])
}

export function fragmentOf(href: string): string {
  return `#${href.split('#')[0]}`
}

function setAddress(href: string, how: 'push' | 'replace'): void {
  history[`${how}State`](null, '', fragmentOf(href))
  window.dispatchEvent(new PopStateEvent('popstate'))
}

/** Whether the report has anything to show at an address of the app. */
export function isInReport(href: string): boolean {
  const { path, jobId, trialId, params } = parseAddress(href)
  const job = findJob(jobId)
  if (!job) return path === '/' || findTrial(trialId) !== undefined
  return (
    params.get('tab') === 'causes' || params.size === 0 || listTrials(job, loadTrialQuery(params)).length > 0
  )
}

/** What is a tab of a Job's page is a section of its report. */
export function goTo(href: string): void {
  if (!isInReport(href)) return
  flushSync(() => setAddress(href, 'push'))
  const { jobId, params } = parseAddress(href)
  const section = jobId && params.size > 0 && document.getElementById(params.get('tab') ?? 'trials')
  if (section) section.scrollIntoView()
  else window.scrollTo(0, 0)
}

export const AddressProvider = createAdapterProvider(function useFragment() {
  const { path, params } = useAddress()
  return {
    searchParams: params,
    updateUrl: (changed, { history }) => setAddress(`${path}?${changed}`, history),
  }
})
