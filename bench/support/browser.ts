import { type Browser, type CDPSession, chromium, type Page } from '@playwright/test'
import type { Settings } from '@/lib/system/settings'
import { findChromium } from '@/scripts/setup/browser.mjs'
import { startCliServer } from '@/test/cli'
import { untilSettled } from '@/test/page-loading'

/** What the user waits for: an element that the selector finds, which holds the text if one is given. */
export interface Sight {
  selector: string
  text?: string
}

export interface Wait {
  seconds: number
  /** Of the page's main thread, until the page has gone quiet. The machine's load changes it little. */
  cpuSeconds: number
}

declare global {
  interface Window {
    /** From the last key or click, or else from the start of the navigation. */
    secondsToSight: Promise<number>
  }
}

const VIEWPORT = { width: 1280, height: 800 }
/** Chromium draws a new window's own toolbar first, which would compete for the cores. */
const NEW_WINDOW_MS = 700

/** Runs in the page, so that the time leaves out Playwright's own round trips. */
function watchFor({ selector, text = '' }: Sight): void {
  let start = 0
  for (const type of ['keydown', 'click']) addEventListener(type, (event) => (start = event.timeStamp), true)
  window.secondsToSight = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`${location.href} never showed ${selector} ${text}`)), 60_000)
    requestAnimationFrame(function look() {
      if (!document.querySelector(selector)?.textContent.includes(text)) return requestAnimationFrame(look)
      // A task that is set during a frame runs once that frame is painted.
      return setTimeout(() => resolve((performance.now() - start) / 1000))
    })
  })
}

/** A page in a browser that has nothing cached. */
export class Visit {
  constructor(
    readonly page: Page,
    private readonly devTools: CDPSession,
  ) {}

  /** For any site's page. */
  async secondsToOpen(path: string, sight: Sight): Promise<number> {
    await this.page.addInitScript(watchFor, sight)
    await this.page.goto(path, { waitUntil: 'commit' })
    return this.page.evaluate(() => window.secondsToSight)
  }

  async open(path: string, sight: Sight): Promise<Wait> {
    await this.secondsToOpen(path, sight)
    return this.waitSince(0)
  }

  async act(action: () => Promise<unknown>, sight: Sight): Promise<Wait> {
    const shown = await this.page.locator(sight.selector).first().allTextContents()
    if (shown[0]?.includes(sight.text ?? '')) throw new Error(`${sight.selector} is there before the action.`)
    const cpuBefore = await this.metric('TaskDuration')
    await this.page.evaluate(watchFor, sight)
    await action()
    return this.waitSince(cpuBefore)
  }

  /** With its garbage, as it is on opening. */
  async heapMegabytes(): Promise<number> {
    return (await this.metric('JSHeapUsedSize')) / 1e6
  }

  private async waitSince(cpuBefore: number): Promise<Wait> {
    const seconds = await this.page.evaluate(() => window.secondsToSight)
    await untilSettled(this.page)
    return { seconds, cpuSeconds: (await this.metric('TaskDuration')) - cpuBefore }
  }

  private async metric(name: string): Promise<number> {
    const { metrics } = await this.devTools.send('Performance.getMetrics')
    return metrics.find((metric) => metric.name === name)!.value
  }
}

/** A server on a home, and a browser to visit it with. */
export class Site {
  private constructor(
    private readonly url: string,
    private readonly browser: Browser,
  ) {}

  static async *serving<Value>(
    settings: Settings,
    work: (site: Site) => AsyncIterable<Value>,
  ): AsyncGenerator<Value> {
    yield* Site.at(await startCliServer(settings, 'serve'), work)
  }

  /** Stops the server afterwards. */
  static async *at<Value>(
    server: { url: string; stop(): Promise<unknown> },
    work: (site: Site) => AsyncIterable<Value>,
  ): AsyncGenerator<Value> {
    let browser: Browser | undefined
    try {
      browser = await chromium.launch({ executablePath: findChromium() })
      yield* work(new Site(server.url, browser))
    } finally {
      await browser?.close()
      await server.stop()
    }
  }

  async visit<Value>(work: (visit: Visit) => Promise<Value>): Promise<Value> {
    const context = await this.browser.newContext({ baseURL: this.url, viewport: VIEWPORT })
    try {
      const page = await context.newPage()
      const devTools = await context.newCDPSession(page)
      await devTools.send('Performance.enable', { timeDomain: 'threadTicks' })
      await page.waitForTimeout(NEW_WINDOW_MS)
      return await work(new Visit(page, devTools))
    } finally {
      await context.close()
    }
  }
}
