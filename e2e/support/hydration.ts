import { test as base, type Page } from '@playwright/test'

/** Next.js adds its announcer once React has taken over the page. Other documents have nothing to wait for. */
const HYDRATED = 'html:has(next-route-announcer), html:not(:has(script[src^="/_next/"]))'

function waitAfterEachLoad(page: Page) {
  for (const method of ['goto', 'reload']) {
    const load = page[method].bind(page)
    page[method] = async (...args: unknown[]) => {
      const response = await load(...args)
      await page.locator(HYDRATED).waitFor({ state: 'attached' })
      return response
    }
  }
}

/** A click or a key is lost if it comes before React has taken over, so `goto` and `reload` wait for that. */
export const test = base.extend({
  async browser({ browser }, provide) {
    const newContext = browser.newContext.bind(browser)
    browser.newContext = async (options) => {
      const context = await newContext(options)
      return options?.javaScriptEnabled === false ? context : context.on('page', waitAfterEachLoad)
    }
    await provide(browser)
  },
})
