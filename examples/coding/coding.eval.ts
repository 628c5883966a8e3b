import { defineEval, sandboxEnvironment, sandboxTests } from 'trialbook'
import { agents } from './simulated-models' // For real ones, add --model openai/NAME.

// Node's report would leave out the tests after a process.exit(0), so make that call fail its test.
const NO_EXIT = `--import 'data:text/javascript,process.exit = () => { throw Error("process.exit was called") }'`

export default defineEval({
  tasks: [
    { name: 'slugify', input: 'slugify("Crème brûlée!") in slugify.mjs should give "creme-brulee". Fix it.' },
    { name: 'merge-ranges', input: 'mergeRanges in ranges.mjs gives wrong results for some inputs. Fix it.' },
    { name: 'parse-duration', input: 'Make parseDuration in duration.mjs do all that its comment says.' },
    {
      name: 'csv-line',
      input: 'Write csv.mjs, with the function toCsvLine that report.mjs needs (RFC 4180).',
    },
  ],
  environment: sandboxEnvironment({
    dockerfile: './Dockerfile',
    files: ({ name }) => `./tasks/${name}/start`,
    limits: { turns: 20 },
  }),
  agents,
  verifiers: [
    sandboxTests({
      files: ({ name }) => `./tasks/${name}/tests`,
      command: `node --test ${NO_EXIT} --test-reporter=junit /tests/check.mjs > /tmp/junit.xml`,
      report: '/tmp/junit.xml',
    }),
    { name: 'small-change', weight: 0, check: ({ state }) => state.changed.length === 1 },
  ],
})
