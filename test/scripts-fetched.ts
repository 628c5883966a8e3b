import type { Page } from '@playwright/test'

export const JOBS_LIST_SCRIPT_BYTES = 250_000

interface FetchedScript {
  url: string
  /** As transferred: compressed, and with the headers. */
  bytes: number
}

/** Every script that opening the page fetches, those that it fetches ahead for its links included. */
export async function scriptsFetchedBy(page: Page, path: string): Promise<FetchedScript[]> {
  await page.goto(path, { waitUntil: 'networkidle' })
  return page.evaluate(() =>
    (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      .filter(({ name }) => new URL(name).pathname.endsWith('.js'))
      .map(({ name, transferSize }) => ({ url: name, bytes: transferSize })),
  )
}
