# Which of its chapter's objectives each item tests, counting from 1. See docs/review.md.
#   from:  a cell's id, and the objective of the items from that cell on
#   but:   an item's name, and its objective, where that is not the one of its neighbours
#   extra: a cell's id, and an exercise or a quiz on that section which every self-test asks
linear:
  from: {opening: 1, matrix: 2, slope-intro: 3, labels: 4}
sigmoid:
  from: {opening: 1, invert-intro: 2, model: 3, two-features: 4, limits-of-numbers: 2, ask-chain: 4}
likelihood:
  from: {opening: 1, underflow-intro: 2, two-traps: 3, sequences-intro: 1, bridge: 4}
  extra: {two-traps: quiz/selftest-more-data}
loss:
  from: {opening: 1, squared: 2, score-intro: 3, rounding-intro: 4}
  but: {loss-plus-minus: 1}
descent:
  from: {opening: 1, update-intro: 2, rate-intro: 3, flights-intro: 4, whiteboard-intro: 1}
  but: {descent-no-mean: 3, descent-loop: 2}
  extra: {your-fit: exercise/selftest-fit}
decisions:
  from: {opening: 1, two-errors: 2, cost-example: 3, calibration-intro: 4}
  but: {decisions-rare: 1}
newton:
  from: {opening: 1, errors: 2, reading: 3, residuals-intro: 4}
separation:
  from: {opening: 1, penalty: 2, sklearn: 3, curves: 4}
softmax:
  from: {opening: 1, shift: 2, score-slope: 3, neuron: 4}
  but: {softmax-two: 1, softmax-two-classes: 1}
project:
  from: {opening: 2, fit-intro: 3, own-table: 4}
  but: {project-cost: 1, project-season: 1, project-cheap-errors: 1, project-choosing: 3}
