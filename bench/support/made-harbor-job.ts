import { atif, harborJob, harborTrial } from '@/test/compose/foreign-runs'
import { writeFiles } from '@/test/temporary-folder'
import { madeText } from './made-text'

const ATTEMPTS = 8
const TURNS = 8

/** Of the sizes of Terminus 2's: a trajectory of 20 kB, a test log of 8 kB, and a terminal's log of 25 kB. */
function trialFiles(index: number): Record<string, unknown> {
  const task = Math.floor(index / ATTEMPTS)
  const name = `task-${task}__${index}`
  const text = (part: string, bytes: number): string => madeText(`${name} ${part}`, bytes)
  const turns = Array.from({ length: TURNS }, (_, turn) => ({
    source: 'agent',
    message: text(`reply ${turn}`, 650),
    tool_calls: [
      {
        tool_call_id: `c${turn}`,
        function_name: 'bash',
        arguments: { keystrokes: text(`keys ${turn}`, 300) },
      },
    ],
    observation: { results: [{ source_call_id: `c${turn}`, content: text(`screen ${turn}`, 850) }] },
    metrics: { prompt_tokens: 1_500 + 450 * turn, completion_tokens: 240 },
  }))
  const reward = Number(index % 3 > 0)
  return {
    ...harborTrial(name, { reward, minute: index }),
    [`${name}/agent/trajectory.json`]: atif([
      { source: 'user', message: madeText(`task ${task}`, 4_500) },
      ...turns,
    ]),
    [`${name}/agent/terminal.log`]: text('terminal', 25_000),
    [`${name}/trial.log`]: text('trial', 1_500),
    [`${name}/agent/setup.log`]: text('notes', 1_000),
    [`${name}/verifier/test-stdout.txt`]: text('tests', 8_000),
    [`${name}/verifier/reward.txt`]: `${reward}\n`,
  }
}

export function writeHarborJob(folder: string, trials: number): void {
  writeFiles(folder, harborJob('composed', Array(trials).fill({})))
  for (let index = 0; index < trials; index++) writeFiles(folder, trialFiles(index))
}
