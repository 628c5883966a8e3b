import { expect, test } from '@playwright/test'
import { recordAll } from '@/lib/domain/recorder'
import { createFolderRecorder } from '@/lib/formats/job-folder/writer'
import { jobDirectory } from '@/lib/system/settings'
import { type CliResult, runCli, startCliServer } from '@/test/cli'
import { composeJob } from '@/test/compose/job'
import { createEmbeddedDatabase } from '@/test/database'
import { createTestStore } from '@/test/store'
import { createTeam } from '@/test/team'

const jsonOf = ({ stdout }: CliResult) => JSON.parse(stdout)

test('commands read, grade and compare through the hosted project', async () => {
  test.setTimeout(300_000)
  const hosted = await createTestStore()
  const token = await (await createTeam(hosted.store)).addToken()
  const server = await startCliServer(hosted.settings, 'serve')
  const env = { TRIALBOOK_URL: new URL(server.url).origin, TRIALBOOK_TOKEN: token }
  const homes = [await createEmbeddedDatabase(), await createEmbeddedDatabase()]

  async function night(index: number, score: number) {
    const { settings } = homes[index]!
    const trials = [...'abcdefgh'].map((task) => ({ task, score, reviewed: task < 'c' }))
    const job = composeJob(`night ${index}`, trials)
    await recordAll(createFolderRecorder(jobDirectory(settings.home, job.id)), job.steps)
    const cli = (line: string, more = {}) =>
      runCli({ ...settings, env: { ...env, ...more } }, line.split(' '))
    return { ...job, cli, hostedId: jsonOf(await cli('job record latest --json')).id }
  }

  try {
    const [first, second] = await Promise.all([night(0, 1), night(1, 0)])
    expect((await first.cli('job tag latest good/v1')).stderr).toContain(`Also tagged ${first.hostedId}`)

    const gate = await second.cli('compare latest:good/v1 latest --fail-on-regression --json')
    expect(gate.stderr).toContain(`Job latest:good/v1 comes from the hosted project at ${env.TRIALBOOK_URL}`)
    expect(jsonOf(gate).pairs).toMatchObject([{ verdict: 'worse', shared_tasks: 6, delta: -1 }])
    expect(gate.status).toBe(1)
    expect(jsonOf(await second.cli('job list --hosted --tag good/v1 --json')).items).toMatchObject([
      { id: first.hostedId },
    ])

    const [{ trial_id }] = jsonOf(await second.cli(`review list ${first.hostedId} --json`)).items
    expect((await second.cli(`review submit ${trial_id} --score 2`)).stdout).toContain("Saved owner's review")
    await second.cli(`review submit ${trial_id} --score 3 --correct slip`)
    const there = await second.cli(`trial show ${trial_id} --follow --json`)
    expect(there.stderr).toContain('First try started\n  #1 model: An answer.\nFirst try: ran to its end')

    const [graded, open] = jsonOf(there).task === 'a' ? first.trials : [first.trials[1], first.trials[0]]
    const here = await first.cli(`trial show ${graded!.id} --json`)
    expect(here.stderr).toContain('Took 2 reviews')
    expect(jsonOf(here)).toMatchObject({
      score: 0.75,
      reviews: [{ superseded: true }, { superseded: false }],
    })
    expect(Object.keys(jsonOf(there))).toEqual(Object.keys(jsonOf(here)))
    expect(jsonOf(there).verifiers).toEqual(jsonOf(here).verifiers)
    expect((await first.cli(`review submit ${open!.id} --score 5`)).stderr).toContain('Sent 1 review')
    expect(jsonOf(await first.cli('job record latest --json')).added.reviews).toBe(0)

    const withoutIds = ({ stdout }: CliResult) => stdout.replace(/(job|trl)_\w+/g, 'ID').replace(/.*\n$/, '')
    expect(withoutIds(await second.cli(`job show ${first.hostedId} --follow`))).toBe(
      withoutIds(await first.cli('job show latest')),
    )

    const refused = await first.cli('job show latest:none', { TRIALBOOK_TOKEN: 'tbk_wrong' })
    expect(refused).toMatchObject({ status: 1, stderr: expect.stringMatching(/not on this machine.*401/) })
    await server.stop()
    expect(await first.cli('job show latest')).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^warning: .*Cannot reach/),
    })
  } finally {
    await server.stop()
    await Promise.all([hosted, ...homes].map(({ cleanUp }) => cleanUp()))
  }
})
