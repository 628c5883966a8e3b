import type { Page } from '@playwright/test'
import { REVIEWER_COOKIE } from '@/components/review/reviewer-cookie'
import { composeJob } from '@/test/compose/job'
import { expect } from './test'

export function signAs(page: Page, reviewer: string) {
  const cookie = { name: REVIEWER_COOKIE, value: reviewer, path: '/' }
  return page.context().addCookies(['localhost', '127.0.0.1'].map((domain) => ({ ...cookie, domain })))
}

/** Trials of `task-0`, `task-1` and so on, each awaiting one grade from 1 to 5. */
export function composeQueue(length: number) {
  const trials = Array.from({ length }, (_, index) => ({ task: `task-${index}`, reviewed: true }))
  return composeJob('essays', trials)
}

/** The name of the Task being graded, once it is no longer `before`. */
export async function shownTask(page: Page, before = '') {
  const heading = page.getByRole('heading', { level: 1 })
  await expect(heading).toHaveText(new RegExp(`^(?!${before}$)task-`))
  return heading.innerText()
}

export async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key)
}
