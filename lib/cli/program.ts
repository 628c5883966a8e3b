import { Command } from 'commander'
import packageJson from '@/package.json' with { type: 'json' }
import { addCompareCommand } from './commands/compare'
import { addDemoCommand } from './commands/demo'
import { addViewCommand } from './commands/view'
import { addWorkerCommand } from './commands/worker'
import { examples } from './flags'
import { addImportCommand } from './commands/import'
import { addInitCommand } from './commands/init'
import { addJobCancelCommand } from './commands/job/cancel'
import { addJobCausesCommand } from './commands/job/causes'
import { addJobExportCommand } from './commands/job/export'
import { addJobLabelCommand } from './commands/job/label'
import { addJobListCommand } from './commands/job/list'
import { addJobRecordCommand } from './commands/job/record'
import { addJobRerunCommand } from './commands/job/rerun'
import { addJobRescoreCommand } from './commands/job/rescore'
import { addJobResumeCommand } from './commands/job/resume'
import { addJobScanCommand } from './commands/job/scan'
import { addJobShowCommand } from './commands/job/show'
import { addJobTagCommand } from './commands/job/tag'
import { addMoveToPostgresCommand } from './commands/move-to-postgres'
import { addResetPasswordCommand } from './commands/reset-password'
import { addReviewCompareCommand } from './commands/review/compare'
import { addReviewListCommand } from './commands/review/list'
import { addReviewRequestCommand } from './commands/review/request'
import { addReviewSubmitCommand } from './commands/review/submit'
import { addReviewTuneCommand } from './commands/review/tune'
import { addReviewWithdrawCommand } from './commands/review/withdraw'
import { addRunCommand } from './commands/run'
import { addSearchCommand } from './commands/search'
import { addServeCommand } from './commands/serve'
import { addSqlCommand } from './commands/sql'
import { addTrialExportCommand } from './commands/trial/export'
import { addTrialLabelCommand } from './commands/trial/label'
import { addTrialNoteCommand } from './commands/trial/note'
import { addTrialRerunCommand } from './commands/trial/rerun'
import { addTrialShowCommand } from './commands/trial/show'

/** A command's file declares its flags, and imports the code that does its work only when it runs. */
export function createProgram(): Command {
  const program = new Command('trialbook')
    .description('Run AI agents on Tasks, keep every Trial, and browse, grade and compare them.')
    .version(packageJson.version)
    .showHelpAfterError('(add --help for usage)')
    .addHelpText(
      'after',
      examples('demo', 'init', 'run my.eval.ts --model openai/gpt-5-mini', 'view ./logs', 'serve'),
    )
    .exitOverride()
  addDemoCommand(program)
  addInitCommand(program)
  addServeCommand(program)
  addWorkerCommand(program)
  addRunCommand(program)
  addViewCommand(program)
  addImportCommand(program)
  addCompareCommand(program)
  addSearchCommand(program)
  addSqlCommand(program)

  const job = program
    .command('job')
    .description('list Jobs, find why they fail, label them, run them again and export them')
  addJobListCommand(job)
  addJobShowCommand(job)
  addJobCausesCommand(job)
  addJobScanCommand(job)
  addJobLabelCommand(job)
  addJobTagCommand(job)
  addJobResumeCommand(job)
  addJobCancelCommand(job)
  addJobRerunCommand(job)
  addJobRescoreCommand(job)
  addJobRecordCommand(job)
  addJobExportCommand(job)

  const trial = program.command('trial').description('inspect, annotate, rerun or export a Trial')
  addTrialShowCommand(trial)
  addTrialLabelCommand(trial)
  addTrialNoteCommand(trial)
  addTrialRerunCommand(trial)
  addTrialExportCommand(trial)

  const review = program
    .command('review')
    .description('ask people for grades, give them, and tune a judge on them')
  addReviewListCommand(review)
  addReviewRequestCommand(review)
  addReviewSubmitCommand(review)
  addReviewWithdrawCommand(review)
  addReviewCompareCommand(review)
  addReviewTuneCommand(review)

  addResetPasswordCommand(program)
  addMoveToPostgresCommand(program)
  return program
}
