import assert from 'node:assert/strict'
import { Clients } from '../support/clients'
import { Import } from '../support/imports'
import { Run } from '../support/runs'
import type { Scenario } from '../support/site'

export const takenPort: Scenario = {
  async run(site) {
    const { url } = await site.serve()
    const { port } = new URL(url)
    const clients = new Clients(site)
    clients.start(url)
    await site.start(['serve', '--port', port]).refuses(new RegExp(`Port ${port} is taken`))
    await clients.complete()
    assert.deepEqual(clients.failures, [])
    return 'The second server said so, and the first was not disturbed.'
  },
}

/** Everything twice and at once, starting in a home that has no database yet. */
export const homeOpenedTwice: Scenario = {
  async run(site) {
    const log = new Import(site, 100)
    const [first, second] = await Promise.all([site.serve(), site.serve(), log.complete(), log.complete()])

    const run = new Run(site, { trials: 30, latencyMs: 50 })
    const running = run.start()
    await run.untilFinished(running, site.draw(1, 10))
    await running.stop('SIGKILL')
    assert(await site.isInterrupted(run.job))
    const resumes = await Promise.all([run.goOn(), run.goOn()])
    await Promise.all(resumes.map((resume) => resume.ended()))
    const [player, ...others] = resumes.filter(({ output }) => output.includes('left to run'))
    assert.equal(others.length, 0, 'Both resumes played the Job.')
    await run.complete(player)
    assert.match(resumes.find((resume) => resume !== player)!.output, /is already running|Nothing is missing/)

    await first.command.stop('SIGTERM')
    const listed = (await (await fetch(`${second.url}/api/v1/jobs`)).json()) as { total: number }
    assert.equal(listed.total, 2)
    return 'Two servers and two imports shared the home, and one of two resumes gave way.'
  },
}
