import { expect, it } from 'vitest'
import { pinTask } from '@/lib/domain/job/pins'
import { matchTasks } from './shared-tasks'

function task(name: string, parts = {}) {
  return { name, pin: pinTask({ data: name, environment: 'e', verifiers: 'v', ...parts }) }
}

function match(...jobs: ReturnType<typeof task>[][]) {
  return matchTasks(jobs.map((tasks, index) => ({ id: `job${index}`, tasks })))
}

it('matches a renamed Task by its pin', () => {
  const { shared, leftOut } = match([task('a')], [task('b', { data: 'a' })])
  expect([shared.size, leftOut]).toEqual([1, []])
})

it('shares only what every Job has, even where one Job has it twice', () => {
  const { shared, leftOut } = match([task('a'), task('b', { data: 'a' })], [task('a')], [])
  expect(shared.size).toBe(0)
  expect(leftOut).toMatchObject([
    { name: 'a', missing_from: ['job2'] },
    { name: 'b', missing_from: ['job1', 'job2'] },
  ])
})

it('tells apart by name the Tasks that have one pin within a Job', () => {
  const twins = [task('a'), task('b', { data: 'a' })]
  const { shared, leftOut } = match(twins, [task('a')])
  expect([shared.size, leftOut.map(({ name }) => name)]).toEqual([1, ['b']])
})

it('names the parts that differ, and none that a pin does not record', () => {
  const { leftOut } = match([task('a')], [task('a', { verifiers: 'stricter', environment: null })])
  expect(leftOut).toEqual([{ name: 'a', missing_from: [], changed: true, differs: ['verifiers'] }])
})

it('blames no part of a Task that its source hashed as a whole', () => {
  const whole = { environment: null, verifiers: null }
  const { leftOut } = match([task('a', whole)], [task('a', { ...whole, data: 'edited' })])
  expect(leftOut).toMatchObject([{ changed: true, differs: [] }])
})
