import type { Page } from '@playwright/test'

export const JOBS_LIST_SCRIPT_BYTES = 250_000

const QUIET_MS = 300

interface FetchedScript {
  url: string
  /** As transferred: compressed, and with the headers. */
  bytes: number
}

/** Until the page's scripts have taken over, and it has stopped drawing and asking for more. */
export async function untilSettled(page: Page): Promise<void> {
  await page.waitForLoadState()
  // Next.js adds it once the page is hydrated.
  await page.locator('next-route-announcer').waitFor({ state: 'attached' })
  const countFetched = (): Promise<number> =>
    page.evaluate(
      () =>
        new Promise<number>((resolve) =>
          requestIdleCallback(() => resolve(performance.getEntriesByType('resource').length)),
        ),
    )
  for (let before = -1, now = await countFetched(); now > before; now = await countFetched()) {
    before = now
    await page.waitForTimeout(QUIET_MS)
  }
}

/** Every script that opening the page fetches, at once or later. */
export async function scriptsFetchedBy(page: Page, path: string): Promise<FetchedScript[]> {
  await page.goto(path)
  await untilSettled(page)
  return page.evaluate(() =>
    (performance.getEntriesByType('resource') as PerformanceResourceTiming[])
      .filter(({ name }) => new URL(name).pathname.endsWith('.js'))
      .map(({ name, transferSize }) => ({ url: name, bytes: transferSize })),
  )
}
