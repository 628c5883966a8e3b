/** An eval whose Task "b" breaks while `folder` holds a file `down`, and hangs while it holds `slow`. */
export function deskEval(folder: string, { answer = 'yes', wanted = 'yes', tasks = "['a', 'b', 'c']" } = {}) {
  return `
import { existsSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { defineEnvironment, defineEval, z } from 'trialbook'

const isSet = (flag) => existsSync(${JSON.stringify(folder)} + '/' + flag)

export default defineEval({
  name: 'Desk',
  environment: defineEnvironment({
    instructions: 'Answer.',
    setup(task) {
      if (task.name === 'b' && isSet('down')) throw new Error('The desk is down.')
      return { name: task.name }
    },
    reset: ({ name }) => ({ observation: name }),
    actions: { wait: { description: 'Wait.', arguments: z.object({}), run: () => ({ observation: '' }) } },
  }),
  tasks: ${tasks}.map((name) => ({ name, tags: name === 'c' ? ['rare'] : [] })),
  agents: [
    {
      name: 'clerk',
      modelFree: true,
      async harness({ input, signal }) {
        while (input === 'b' && isSet('slow')) await sleep(50, null, { signal })
        return '${answer}'
      },
    },
    { name: 'stand-in', simulated: true, modelFree: true, harness: () => 'no' },
  ],
  verifiers: [{ name: 'right', check: ({ output }) => output === '${wanted}' }],
})`
}
