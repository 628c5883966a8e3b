/** The words that the solver and the simulated models know. Many differ by one letter, which makes games hard. */
export const WORDS = `
  about adobe agent alarm amber angle apple arise badge baker batch beach berry blade blame bland blaze
  blend bloom board bound brace brain brake brave bread brick bride brook brush cabin candy catch chair chalk
  charm chase chess chime cider clamp clasp climb clock cloud coast coral count cover crane crate craze cream
  crisp crown dance dealt delta dough draft drake dream drift eagle earth eight ember fable faint feast fence
  field fight flame flask flint flour focus forge found frame frost fudge ghost giant glade glass globe glove
  grace grade grain grape grate grave graze green guide habit hatch haven heart hedge honey horse hound house
  hover irate ivory jelly joint jolly judge kayak knife label latch lemon light lodge lover lunar maple march
  match medal melon might mirth month mound mouse mover night noble north nudge ocean olive onion orbit otter
  paint patch peach pearl piano pilot pivot place plane plant plate plumb point pound power prism proud quart
  queen quilt raise raven reach ridge right river roast robin round rover scale scare score shade shake shale
  shame shape share shave sheep shelf shine shore sight slate slice smile snack snake snare sound south space
  spade spare spice spoon stack stage stake stale stare state stone store storm stove sugar swift table teach
  thorn tiger tight toast torch tower trace track trade trail train tulip uncle unity vault vivid voice watch
  water whale wheat whisk world wound woven yacht yeast youth zebra
`
  .trim()
  .split(/\s+/)
