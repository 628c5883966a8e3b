import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { BUSYBOX, hasNoEngine, NODE } from '@/test/containers'
import { gradeFor } from '@/test/mocks/judge'
import { mockModels, says } from '@/test/mocks/model'
import { runSandbox } from '@/test/run-sandbox'
import { temporaryFolder } from '@/test/temporary-folder'

describe.skipIf(hasNoEngine)('in a container', () => {
  test('the actions run commands, and read, write and edit files', async () => {
    const odd = `it's "$HOME" \\n %s é \u0001\u001e`
    const { seenBy } = await runSandbox(
      `environment: sandboxEnvironment({ image: '${NODE}', files: './start', commandSeconds: 1 }),
      agents: [acting('a',
        'pwd; cat src/a.txt; echo oops >&2; [[ -n $BASH ]] && exit 3',
        ['write_file', { path: 'new/b.txt', content: ${JSON.stringify(odd)} }],
        ['read_file', { path: '/workspace/new/b.txt' }],
        ['edit_file', { path: 'src/a.txt', old_text: 'o', new_text: '0' }],
        ['edit_file', { path: 'src/a.txt', old_text: 'two', new_text: '$& 2' }],
        ['edit_file', { path: 'src/a.txt', old_text: 'three', new_text: '3' }],
        ['read_file', { path: 'src/a.txt', start_line: 2 }],
        ['read_file', { path: 'src' }],
        ['write_file', { path: 'src', content: '' }],
        'sleep 300 & echo started; sleep 300',
        ['shell', { command: 'sleep 1.2; ps | grep -c "[s]leep 300"', timeout_seconds: 60 }],
        ['shell', { command: 'seq 100000 | tee long', timeout_seconds: 60 }],
        ['read_file', { path: 'long' }],
        ['write_file', { path: 'big', content: 'x'.repeat(1_000_000) }],
        ['shell', { command: 'wc -c <big; killall sh; sleep 5', timeout_seconds: 60 }],
        'echo still here',
      )]`,
      { 'start/src/a.txt': 'one\ntwo\n' },
    )
    expect(seenBy('a')).toEqual([
      '/workspace\none\ntwo\noops\n[Exit status 3]',
      'Wrote new/b.txt.',
      odd,
      'Error: old_text occurs more than once in src/a.txt. Give more of the text around it.',
      'Edited src/a.txt.',
      'Error: old_text does not occur in src/a.txt.',
      '$& 2\n',
      'Error: there is no file at /workspace/src.',
      expect.stringMatching(/^Error: .*Is a directory/),
      'started\n[The command was stopped after 1 s.]',
      '0\n[Exit status 1]',
      expect.stringMatching(
        /^1\n2\n[^[]{14900,15000}\[558,895 bytes of output are left out here.\][^[]+\n100000$/,
      ),
      expect.stringMatching(
        /\n6221\n\[The rest is left out. The file has 100000 lines: go on with start_line 6222.\]$/,
      ),
      'Wrote big.',
      '1000000\n[The command was killed.]',
      'still here',
    ])
  })

  test('there is no network, no variable or file of this machine, and nothing of another execution', async () => {
    const server = createServer((_request, response) => response.end('reached'))
    await once(server.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => void server.close())
    const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
    vi.stubEnv('MY_SETTING', 'of-the-host')
    vi.stubEnv('ftp_proxy', 'of-the-host')
    onTestFinished(() => void vi.unstubAllEnvs())
    const look = `'wget -qO- ${address}', 'ls /sys/class/net; ls /tmp; touch /tmp/mine', 'cat /proc/1/environ; env; ls ${process.cwd()}'`
    const closed = await runSandbox(
      `environment: sandboxEnvironment({ image: '${BUSYBOX}', env: { GIVEN: 'yes' } }),
      concurrency: 1, agents: [acting('a', ${look}), acting('b', ${look})]`,
    )
    const [reply, listing, variables] = closed.seenBy('b')
    expect(reply).toContain('Connection refused')
    expect(listing).not.toMatch(/eth|mine/)
    expect(variables).toMatch(/GIVEN=yes[^]*No such file/)
    expect(variables).not.toMatch(/of-the-host|the-answer-key/)

    const open = await runSandbox(
      `environment: sandboxEnvironment({ image: '${BUSYBOX}', network: true }), agents: [acting('a', 'wget -qO- ${address}')]`,
    )
    expect(open.seenBy('a')).toEqual(['reached'])
  })

  test('a flood of output, of processes or of memory costs only its own Trial, which is still scored', async () => {
    const { seenBy, report } = await runSandbox(
      `environment: sandboxEnvironment({ image: '${BUSYBOX}', memoryMb: 48, processes: 40, cpus: 0.5, commandSeconds: 60 }),
      concurrency: 2,
      agents: [
        acting('output', 'yes', 'touch done'),
        acting('forks', ['shell', { command: 'f() { while :; do (sleep 60 &) 2>/dev/null; done; }; f & f & f', timeout_seconds: 2 }], 'touch done'),
        acting('memory', 'head -c 200000000 /dev/zero | tail -c 150000000', 'touch done'),
      ],
      verifiers: [sandboxTests({ command: 'test -f done' })]`,
    )
    expect(String(seenBy('output')[0]).replaceAll('y\n', '')).toMatch(
      /left out here[^]*stopped after 100.0 MB of output/,
    )
    expect(seenBy('forks')[0]).toContain('ran out of processes')
    expect(seenBy('memory')[0]).toContain('48 MB of memory')
    expect(existsSync('oom')).toBe(false)
    expect(report.trials.map(({ verdict }) => verdict)).toEqual(['passed', 'passed', 'passed'])
  })

  test('an Agent whose time ends during a command is scored as it stands', async () => {
    const { trialOf } = await runSandbox(
      `environment: sandboxEnvironment({ image: '${BUSYBOX}', limits: { seconds: 2 } }),
      agents: [acting('a', 'touch early; sleep 60; touch late')],
      verifiers: [sandboxTests({ command: 'test -f early && ! ps | grep "[s]leep 60"' })]`,
    )
    expect(trialOf('a')).toMatchObject({ stop_reason: 'max_seconds', verdict: 'passed' })
  })

  test('an image is built once, from what .dockerignore leaves, and its user and entrypoint hold', async () => {
    const notes: string[] = []
    const { seenBy, trialOf } = await runSandbox(
      `environment: sandboxEnvironment({ dockerfile: 'image/Dockerfile', files: { 'sub/a.txt': 'a' } }),
      attempts: 2,
      agents: [acting('a', 'echo $HOME; id -un; ls /seen; echo b >>sub/a.txt; touch sub/c d; sleep 0.5; ls /tmp', ['write_file', { path: '/etc/x', content: '' }])]`,
      {
        'image/Dockerfile': `FROM ${BUSYBOX}\nCOPY . /seen\nUSER worker\nVOLUME /workspace\nENTRYPOINT ["sh", "-c", "touch /tmp/entered; exec \\"$@\\"", "sh"]\n`,
        'image/.dockerignore': 'hidden\nDockerfile\n',
        'image/hidden/key': 'no',
        'image/shown': 'yes',
      },
      { onProgress: (each) => each.type === 'note' && notes.push(each.message) },
    )
    expect(seenBy('a')).toEqual([
      '/home/worker\nworker\nshown\nentered',
      expect.stringContaining('Permission denied'),
    ])
    expect(trialOf('a').result!.diff).toContain('b/sub/c\nnew file')
    expect(notes.filter((note) => /^Building|STEP 2\/5/.test(note))).toHaveLength(2)
  })

  test('what the Agent changed is a diff that git applies, and that checks and judges read', async () => {
    const { requests } = await mockModels((request) => says(gradeFor(request)!))
    const start = { 'kept.txt': 'same\n', 'edited.txt': 'one\ntwo', 'old/gone.txt': 'bye\n', linked: 'own\n' }
    const { trialOf } = await runSandbox(
      `environment: sandboxEnvironment({ dockerfile: 'Dockerfile', files: ${JSON.stringify(start)} }),
      agents: [acting('a', 'touch kept.txt empty; sed -i s/two/2/ edited.txt; rm -r old built; echo more >>baked.txt; echo hi >"new file"',
        'ln -sf kept.txt linked; ln -sf kept.txt baked-linked; rm was-link; echo own >was-link; echo tab >"a\\tb"',
        'mkdir node_modules; touch node_modules/x; head -c 9 /dev/zero >blob; echo x >/etc/motd',
        'rm -r was-folder; echo flat >was-folder'), acting('idle'), acting('splits', 'rm baked.txt; mkdir baked.txt')],
      verifiers: [
        { name: 'reads', check: ({ diff, state }) => ({ score: diff.includes('+more'), evidence: state.changed }) },
        { name: 'judge', judge: 'Grade it.', model: 'openai/judge', criteria: [{ name: 'good', description: 'Good' }] },
      ]`,
      {
        Dockerfile: `FROM ${BUSYBOX}\nWORKDIR /app\nRUN echo baked >baked.txt && echo own >baked-linked && mkdir built && echo out >built/out.txt && ln -s baked.txt was-link && mkdir was-folder && echo in >was-folder/in\n`,
      },
    )
    const { result, files } = trialOf('a')
    expect(result!.verifier_results[0]).toMatchObject({
      passed: true,
      evidence: [
        'a\tb',
        'baked-linked',
        'baked.txt',
        'blob',
        'built/out.txt',
        'edited.txt',
        'empty',
        'linked',
        'new file',
        'old/gone.txt',
        'was-folder',
        'was-folder/in',
        'was-link',
        '/etc/motd',
      ],
    })
    expect(result!.diff).toContain('# blob was added, and is not shown: it is not text.')
    expect(JSON.stringify(requests)).toContain('+more')
    expect(trialOf('idle').result!.diff).toBe('')
    expect(trialOf('splits').result!.verifier_results[0].evidence).toEqual(['baked.txt'])

    const copy = temporaryFolder({
      ...start,
      'baked-linked': 'own\n',
      'baked.txt': 'baked\n',
      'built/out.txt': 'out\n',
      'was-folder/in': 'in\n',
    })
    symlinkSync('baked.txt', join(copy, 'was-link'))
    execFileSync('git', ['apply', files().get('changes.diff')!], { cwd: copy })
    const read = (path: string) => readFileSync(join(copy, path), 'utf8')
    expect(['baked.txt', 'edited.txt', 'empty', 'new file'].map(read)).toEqual([
      'baked\nmore\n',
      'one\n2',
      '',
      'hi\n',
    ])
    expect(['a\tb', 'was-link', 'was-folder'].map(read)).toEqual(['tab\n', 'own\n', 'flat\n'])
    expect(() => read('built/out.txt')).toThrow()
    expect(() => read('linked')).toThrow()
    expect(() => read('baked-linked')).toThrow()
  })
})
