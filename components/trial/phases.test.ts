import { createElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import { expect, test } from 'vitest'
import { Phases } from './phases'

const at = (second) => `2026-01-01T00:00:0${second}.000Z`
const phase = (name, from, to) => ({ name, started_at: at(from), completed_at: at(to) })

test('a phase that paused is one row, without the pauses in its time', () => {
  const phases = [phase('agent_execution', 0, 1), phase('agent_execution', 3, 5), phase('scoring', 5, 6)]
  const text = renderToStaticMarkup(createElement(Phases, { phases })).replace(/\s*(<[^>]+>)+/g, '|')
  expect(text).toBe('|Agent at work|3.0 s|Scoring|1.0 s|Start to finish|6.0 s|Phases added up|4.0 s|')
})
