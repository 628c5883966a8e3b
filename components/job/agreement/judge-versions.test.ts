import { createElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import { expect, test } from 'vitest'
import { tunedVersions } from '@/test/tuned-versions'
import { JudgeVersions } from './judge-versions'

function render(latest: Parameters<typeof tunedVersions>[0]) {
  const tuned = tunedVersions([1, 0, 0], latest)
  return renderToStaticMarkup(createElement(JudgeVersions, { jobId: 'job_0', tuned, starts: new Map() }))
}

test('the latest version is said to get nothing wrong only of tuning grades that it scored', () => {
  expect(render([0, 1, 1])).toContain('Version 2 gets no Trial wrong on the tuning grades.')
  expect(render([1, 1, 0])).not.toContain('no Trial wrong')
  expect(render([1, 'abstained', 'abstained'])).not.toContain('no Trial wrong')
})

test('a version says how many Trials it left out of each figure', () => {
  expect(render(['abstained', 1, 'abstained'])).toMatch(/(Left out: 1 Trial where it abstained.*){2}/)
})
